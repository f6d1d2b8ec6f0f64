import { homedir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { escape as escapeXml } from 'es-toolkit'
import { statePath } from '@/hooks-client/files/home'
import { ask, demand, type Job, type Manager } from './manager'

const LABEL = 'local.gatewatch'
/** launchd gives a job 20 seconds to end. */
const MOST_WAITS = 250
const WAIT_MS = 100

const string = (text: string): string => `<string>${escapeXml(text)}</string>`

function describe({ words, env }: Job, log: string): string {
  const variables = Object.entries(env).map(([name, value]) => `    <key>${name}</key>${string(value)}`)
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(LABEL)}
  <key>ProgramArguments</key>
  <array>
${words.map((word) => `    ${string(word)}`).join('\n')}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
${variables.join('\n')}
  </dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>StandardOutPath</key>${string(log)}
  <key>StandardErrorPath</key>${string(log)}
</dict>
</plist>
`
}

export function launchd(): Manager {
  const domain = `gui/${process.getuid?.()}`
  const service = `${domain}/${LABEL}`
  const [file, log] = [join(homedir(), 'Library', 'LaunchAgents', `${LABEL}.plist`), statePath('service.log')]
  const state = () => ask('launchctl', 'print', service)
  const stop = () => {
    if (state() !== null) demand('launchctl', ['bootout', service])
  }
  return {
    file,
    log,
    describe: (job) => describe(job, log),
    check: () => demand('launchctl', ['print-disabled', domain], 'A launchd agent needs you logged in at the screen.'),
    async start() {
      stop()
      // `bootout` returns before the job has gone, and until then `bootstrap` fails.
      for (let waits = 0; waits < MOST_WAITS && state() !== null; waits++) await sleep(WAIT_MS)
      demand('launchctl', ['enable', service])
      demand('launchctl', ['bootstrap', domain, file])
    },
    stop,
    forget() {},
    runningPid: () => Number(/^\s*pid = (\d+)/m.exec(state() ?? '')?.[1]) || null,
    whenItStarts: () => 'It starts when you log in.',
  }
}
