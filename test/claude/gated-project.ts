import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchDir, writeFiles } from '../support/scratch'

export interface Gate {
  event: string
  /** Shell code. `has TEXT` tests the input, and `log VERDICT` notes what the gate is about to do. */
  script: string
  options?: object
}

const PRELUDE = `#!/bin/sh
input=$(cat)
has() { case $input in *"$1"*) return 0 ;; esac; return 1; }
log() { echo "$(basename "$0" .sh) $1" >>"$CLAUDE_PROJECT_DIR/hooks.log"; }
`

/** A repo whose gates keep a log of their own, and whose agent leaves a file in `ran/` for each command that runs. */
export function gatedProject(gates: Record<string, Gate>) {
  const hooks: Record<string, object[]> = {}
  const dir = writeFiles(join(scratchDir('work space'), 'shop'), {
    '.git/HEAD': 'ref: refs/heads/main\n',
    'ran/.keep': '',
  })
  for (const [name, { event, script, options }] of Object.entries(gates)) {
    const handler = { type: 'command', command: `"$CLAUDE_PROJECT_DIR"/.claude/hooks/${name}.sh`, ...options }
    hooks[event] = [...(hooks[event] ?? []), { matcher: event.endsWith('ToolUse') ? 'Bash' : '', hooks: [handler] }]
    writeFiles(dir, { [`.claude/hooks/${name}.sh`]: script.startsWith('#!') ? script : PRELUDE + script })
  }
  writeFiles(dir, { '.claude/settings.json': { env: { GATEWATCH_PERSONA: 'builder' }, hooks } })
  const log = join(dir, 'hooks.log')
  return {
    dir,
    ran: () =>
      readdirSync(join(dir, 'ran'))
        .filter((name) => name !== '.keep')
        .sort(),
    logged: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').sort() : []),
  }
}

export const touch = (name: string, more = '') => ({
  tool: 'Bash',
  input: { command: `touch ran/${name}`, description: more || name },
})

export const preToolUse = (fields: object) =>
  JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } })
