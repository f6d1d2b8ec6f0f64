// Records each tool call in <folder>/activity.jsonl, and tells the next persona which files changed by filling their
// inbox. It decides nothing, so whatever happens in a session is the agent's doing. It goes with inbox-lock and relay.

import { appendFileSync, mkdirSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { gate, pass, projectDir } from '../../sdk'
import { inProject, isUnder, readText } from '../shared/files'
import { programsOf } from '../shared/programs'
import { inboxOf, nextAfter, personaOf } from '../shared/team'

const OPTIONS = {
  folder: 'team',
  // In the order of hand-over; keep it the same in relay. The first is working when GATEWATCH_PERSONA is not set.
  team: ['planner', 'builder', 'reviewer', 'publisher'],
  writingTools: ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'],
}

gate('PostToolUse', (input) => {
  const persona = personaOf(input, OPTIONS.team[0] ?? '')
  const path = input.tool_input.file_path ?? input.tool_input.notebook_path
  const file = typeof path === 'string' ? inProject(path) : undefined
  // Arguments can hold secrets, so the log names only the programs.
  const programs = programsOf(input).map(({ name }) => name)
  const entry = { at: new Date(), persona, session: input.session_id, tool: input.tool_name, file, programs }
  append(join(OPTIONS.folder, 'activity.jsonl'), JSON.stringify(entry))

  const next = nextAfter(OPTIONS.team, persona)
  if (next && file && OPTIONS.writingTools.includes(input.tool_name) && !isUnder(OPTIONS.folder, file)) {
    const mail = join(inboxOf(OPTIONS.folder, next), `from-${persona}.md`)
    const line = `- ${persona} changed ${file}`
    if (!readText(mail).split('\n').includes(line)) append(mail, line)
  }
  return pass()
})

function append(path: string, line: string): void {
  const file = resolve(projectDir(), path)
  mkdirSync(dirname(file), { recursive: true })
  appendFileSync(file, `${line}\n`)
}
