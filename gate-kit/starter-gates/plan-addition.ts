import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { CASES_DIR, SCRIPTS_DIR } from '@/core/agents/claude-code/paths'
import { gateName } from '@/core/gate-name'
import { wrapOpening } from '@/core/shell/wrapped-command'
import { STARTER_GATES, type StarterGate, type StarterHandler } from '@/core/starter-gates'
import { UserError } from '@/core/user-error'
import { type AgentName, agentLabel, DEFAULT_AGENT } from '@/core/vocabulary'
import { isUserLevel } from '@/hooks-client/files/home'
import { distPath } from '@/hooks-client/files/paths'
import { statOrNull } from '@/hooks-client/files/read-file'
import { readText } from '@/hooks-client/files/shared-files'
import { type FileWrite, textContents, writeAll } from '@/hooks-client/files/write-all'
import { CODEX_HAS_NO_MODES } from '@/hooks-client/modes/sites'
import { withValue } from '@/hooks-client/settings/edit-json'
import { agentOf, type Handler } from '@/hooks-client/settings/hook-file'
import { limitOf } from '@/hooks-client/settings/mode-of'
import { Scanner } from '@/hooks-client/settings/scanner'
import { handlersUnder, limitUnder, OUTLETS, otherAgentsInUse } from './other-agents'

/** The text of a settings file with one more handler. */
function withHandler(text: string, { event, matcher, timeout }: StarterHandler, command: string): string {
  const group = { ...(matcher && { matcher }), hooks: [{ type: 'command', command, timeout }] }
  return withValue(text, ['hooks', event, -1], group)
}

export interface Addition {
  script: string
  /** Only files that are not there yet: the owner's edits to a gate or its cases are never overwritten. */
  newFiles: { file: string; text: string }[]
  /** `before` is null where there is no settings file yet. Null where the gate is wired already. */
  settings: { file: string; before: string | null; after: string; entries: string[] } | null
  wrapped: boolean
  /** Whether the script is there already, and is not as Gatewatch ships it. */
  isEdited: boolean
  /** What the owner should know of the gate under the other agents that they use. */
  notes: string[]
}

/** Works out what `gatewatch add` would write. It changes nothing. */
export function planAddition(
  name: string,
  projectDir: string,
  agent: AgentName = DEFAULT_AGENT,
  onTrial = false,
): Addition {
  const starter = STARTER_GATES.find((gate) => gate.name === name)
  if (!starter) throw new UserError(`There is no starter gate named ${name}. \`gatewatch add\` lists them.`)
  if (isUserLevel(projectDir)) throw new UserError('A starter gate goes into a repo. Run this in one, or name one.')

  if (onTrial && agent === 'codex') throw new UserError(`${name} cannot go on trial: ${CODEX_HAS_NO_MODES}.`)

  const handlers = handlersUnder(agent, starter)
  if (handlers.length === 0)
    throw new UserError(limitUnder(agent, starter) ?? `${agentLabel(agent)} cannot run ${name}.`)

  const file = join(projectDir, OUTLETS[agent].file)
  const hookFiles = new Scanner().projects(projectDir).flatMap(({ files }) => files)
  const settings = hookFiles.find((each) => each.file === file)
  const problem = settings?.problems.find(({ fatal, kind }) => fatal || kind === 'unreadable')
  if (problem && settings?.text.trim() !== '') {
    throw new UserError(`${file}:${problem.line}: ${problem.detail}. Fix this file first.`)
  }
  if (problem?.kind === 'unreadable') throw new UserError(`${file}: ${problem.detail}.`)

  const scriptPath = `${SCRIPTS_DIR}/${name}.mjs`
  const command = `node "${OUTLETS[agent].projectDir}/${scriptPath}"`
  const isRunBy = (runner: AgentName) => (handler: Handler) => OUTLETS[agentOf(handler)].file === OUTLETS[runner].file
  const everywhere = hookFiles
    .flatMap(({ handlers }) => handlers)
    .filter((handler) => gateName(handler.command) === name)
  const namesakes = everywhere.filter(isRunBy(agent))
  const other = namesakes.find((handler) => !handler.command.includes(scriptPath))
  if (other)
    throw new UserError(`${other.file}:${other.line} has another gate named ${name}. Remove or rename it first.`)

  const script = join(projectDir, scriptPath)
  const copies = [script, join(projectDir, CASES_DIR, `${name}.yaml`)].map((copy) => ({
    file: copy,
    text: readFileSync(distPath('starter-gates', basename(copy)), 'utf8'),
  }))
  // Where the file's hooks are recorded, so is the new one.
  const wrapped = onTrial || (settings?.handlers.some((handler) => handler.wrapped) ?? false)
  const openingOf = ({ event, timeout }: StarterHandler): string => {
    // Gemini's settings count in milliseconds.
    const limit = limitOf({ event, agent, options: { timeout: agent === 'gemini' ? timeout / 1000 : timeout } })
    return wrapped ? wrapOpening(undefined, onTrial ? { name: 'trial', limit } : null) : ''
  }
  const missing = handlers.filter(({ event }) => !namesakes.some((handler) => handler.event === event))
  const before = settings?.text ?? null
  const after = missing.reduce(
    (text, handler) => withHandler(text, handler, openingOf(handler) + command),
    before?.trim() ? before : '{}\n',
  )
  return {
    script,
    newFiles: copies.filter((copy) => !statOrNull(copy.file)),
    settings: missing.length > 0 ? { file, before, after, entries: missing.map(describeEntry) } : null,
    wrapped,
    isEdited: ![null, copies[0]?.text].includes(readText(script)),
    notes: notesOn(starter, projectDir, agent, (other) => everywhere.some(isRunBy(other))),
  }
}

function notesOn(
  starter: StarterGate,
  projectDir: string,
  wiredFor: AgentName,
  runs: (agent: AgentName) => boolean,
): string[] {
  return [...new Set([wiredFor, ...otherAgentsInUse(projectDir)])].flatMap((agent) => {
    const isWired = OUTLETS[agent].file === OUTLETS[wiredFor].file || runs(agent)
    const isUseless = starter.limits?.[agent]?.startsWith('does nothing')
    return [
      limitUnder(agent, starter),
      !isWired &&
        !isUseless &&
        `${agentLabel(agent)} will not run it until you run \`gatewatch add ${starter.name} --agent ${agent}\`.`,
      agent === 'codex' && agent === wiredFor && 'Codex runs a new hook only once you have trusted it there.',
    ].filter((note) => typeof note === 'string')
  })
}

/** The settings come last, because a running session picks them up at once and the script must be there by then. */
export function applyAddition({ script, newFiles, settings }: Addition): void {
  const writes: FileWrite[] = newFiles.map(({ file, text }) => ({
    file,
    before: null,
    after: { ...textContents(text), ...(file === script && { mode: 0o755 }) },
  }))
  if (settings) {
    const { file, before, after } = settings
    writes.push({ file, before: before === null ? null : textContents(before), after: textContents(after) })
  }
  writeAll(writes)
}

function describeEntry({ event, matcher }: StarterHandler): string {
  return matcher ? `a ${event} hook on ${matcher}` : `a ${event} hook`
}
