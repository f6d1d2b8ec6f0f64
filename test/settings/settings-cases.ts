import { hooksOn } from '../support/project'

const beside = (entry: object) => (probe: string) =>
  JSON.stringify(hooksOn('PreToolUse', [probe, { command: 'true', ...entry }]))
const withEvents = (events: object) => (probe: string) =>
  JSON.stringify({ hooks: { ...hooksOn('PreToolUse', probe).hooks, ...events } })
const withSettings = (settings: object) => (probe: string) =>
  JSON.stringify({ ...hooksOn('PreToolUse', probe), ...settings })
const plain = withSettings({})

/** Whether a valid PreToolUse hook runs from a file with each flaw. The scanner and the real CLI are both held to it. */
export const SETTINGS_CASES = (
  [
    ['a byte order mark is skipped', true, (probe) => `\ufeff${plain(probe)}`],
    ['the last of two equal keys wins', true, (probe) => `{"hooks":{},${plain(probe).slice(1)}`],
    ['an unknown event is tolerated', true, withEvents({ preEditHook: { command: 'x' } })],
    ['a bad entry under Stop is dropped alone', true, withEvents({ Stop: [{ hooks: [{ type: 'info' }] }] })],
    ['Stop outside "hooks" is ignored', true, withSettings({ Stop: [] })],
    ['unknown keys on a handler are tolerated', true, beside({ timeout_ms: 5 })],
    ['numbers in env are tolerated', true, withSettings({ env: { A: 1 } })],
    ['a comment discards the file', false, (probe) => `// mine\n${plain(probe)}`],
    ['a last comma discards the file', false, (probe) => plain(probe).replace(/}$/, ',}')],
    ['a timeout in quotes discards the file', false, beside({ timeout: '5' })],
    ['a timeout of 0 discards the file', false, beside({ timeout: 0 })],
    ['an unknown shell discards the file', false, beside({ shell: 'zsh' })],
    ['a variable for a URL discards the file', false, beside({ type: 'http', url: '${URL}' })],
    [
      'a handler outside a group discards the file',
      false,
      withEvents({ PermissionRequest: [{ type: 'command', command: 'true' }] }),
    ],
    ['PreToolUse outside "hooks" discards the file', false, withSettings(hooksOn('PreToolUse', 'true').hooks)],
    ['a wrong type in another setting discards the file', false, withSettings({ permissions: { allow: 'Bash' } })],
  ] as [string, boolean, (probe: string) => string][]
).map(([name, runs, text]) => ({ name, runs, text }))
