import { homedir } from 'node:os'
import { join } from 'node:path'
import { ask, demand, type Job, type Manager } from './manager'

const UNIT = 'gatewatch.service'

/** A unit's strings take JSON's escapes, and `%` starts a specifier. */
const quoted = (text: string): string => JSON.stringify(text).replaceAll('%', '%%')

function describe({ words: [program = '', ...args], env }: Job): string {
  return [
    '# Written by `gatewatch service install`, which replaces it.',
    '[Unit]',
    'Description=Gatewatch',
    '',
    '[Service]',
    'Type=exec',
    // Variables are expanded in the arguments alone.
    `ExecStart=${[program, ...args.map((arg) => arg.replaceAll('$', '$$$$'))].map(quoted).join(' ')}`,
    ...Object.entries(env).map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`),
    // Gatewatch stops its own server, and would take a signal to both for a crash.
    'KillMode=mixed',
    'Restart=on-failure',
    'RestartSec=10',
    '',
    '[Install]',
    'WantedBy=default.target',
    '',
  ].join('\n')
}

export function systemd(): Manager {
  const control = (...args: string[]) => demand('systemctl', ['--user', ...args])
  const property = (name: string) => ask('systemctl', '--user', 'show', UNIT, `--property=${name}`, '--value')?.trim()
  return {
    file: join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd', 'user', UNIT),
    log: `journalctl --user -u ${UNIT}`,
    describe,
    check: () =>
      demand(
        'systemctl',
        ['--user', 'show', '--property=Version'],
        'Without systemd for your user, have this machine run `gatewatch start --no-open` in its own way.',
      ),
    async start() {
      control('daemon-reload')
      control('enable', UNIT)
      control('restart', UNIT)
    },
    stop: () => control('disable', '--now', UNIT),
    forget: () => control('daemon-reload'),
    runningPid: () => Number(property('MainPID')) || null,
    whenItStarts() {
      if (property('UnitFileState') !== 'enabled') return 'It is not enabled, so it does not start by itself.'
      const lingers = ask('loginctl', 'show-user', String(process.getuid?.()), '--property=Linger', '--value')
      return lingers?.trim() === 'yes'
        ? 'It starts when the machine does.'
        : 'It runs while you are logged in. To have it run from boot: loginctl enable-linger'
    },
  }
}
