import { spawnSync } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { judge } from '@/core/agents/claude-code/verdict'
import { applyAddition, planAddition } from '@/gate-kit/starter-gates/plan-addition'
import { scratchDir, writeFiles } from './scratch'

/** An empty git repo, with a space and an accent in its path. */
export function emptyRepo(files: Record<string, string | object> = {}) {
  const dir = join(scratchDir('repo'), 'my café')
  mkdirSync(dir)
  spawnSync('git', ['init', '--quiet', '--initial-branch=main'], { cwd: dir })
  return writeFiles(dir, files)
}

/** A repo whose one gate, `guard`, is this shell script. */
export function repoWithGate(
  script: string,
  cases?: string,
  { event = 'PreToolUse', matcher = 'Bash', ...handler } = {},
) {
  const command = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'
  return emptyRepo({
    '.claude/settings.json': { hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command, ...handler }] }] } },
    '.claude/hooks/guard.sh': `#!/bin/sh\n${script}\n`,
    ...(cases !== undefined && { '.claude/gates/guard.yaml': cases }),
  })
}

export function addStarters(dir: string, ...names: string[]) {
  for (const name of names) applyAddition(planAddition(name, dir))
  return dir
}

/** Edits a starter gate's options, as its owner would. */
export function editGate(dir: string, name: string, from: string | RegExp, to: string) {
  const file = join(dir, '.claude/hooks', `${name}.mjs`)
  const source = readFileSync(file, 'utf8')
  const edited = source.replace(from, () => to)
  if (edited === source) throw new Error(`${name} has no ${from}`)
  writeFileSync(file, edited)
}

/** Runs a Node gate outside any test runner of ours, and gives its verdict and notes. */
export function runScript(dir: string, script: string, input: Record<string, unknown>, env = {}) {
  const notesFile = join(scratchDir('notes'), 'notes')
  writeFileSync(notesFile, '')
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(dir, script)], {
    cwd: dir,
    input: JSON.stringify({ session_id: 's', prompt_id: 'p', cwd: dir, ...input }),
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
    env: {
      PATH: process.env.PATH,
      HOME: process.env.HOME,
      CLAUDE_PROJECT_DIR: dir,
      GATEWATCH_NOTES: notesFile,
      ...env,
    },
  })
  const notes = readFileSync(notesFile, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
  return { ...judge({ event: String(input.hook_event_name), exitCode: status, stdout, stderr }), notes, stdout, stderr }
}

export function toolCall(tool_name: string, tool_input: object, hook_event_name = 'PreToolUse') {
  return { hook_event_name, tool_name, tool_input }
}

export function stopWith(last_assistant_message: string, fields = {}) {
  return { hook_event_name: 'Stop', stop_hook_active: false, last_assistant_message, ...fields }
}
