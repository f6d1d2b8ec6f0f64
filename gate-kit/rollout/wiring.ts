import { join, relative } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Mode } from '@/core/shell/mode-line'
import { UserError } from '@/core/user-error'
import { mapStrings } from '@/hooks-client/files/json'
import { statOrNull } from '@/hooks-client/files/read-file'
import { type FileWrite, textContents } from '@/hooks-client/files/write-all'
import { agentObstacle } from '@/hooks-client/install/agent-obstacles'
import { valuesOf } from '@/hooks-client/install/edit-file'
import { behaviourObstacle, execObstacle, fileObstacle, kindObstacle } from '@/hooks-client/install/obstacles'
import { GROUPED, withoutEntry } from '@/hooks-client/settings/edit-entries'
import { withValue } from '@/hooks-client/settings/edit-json'
import { agentOf, type Handler, type HookFile, valueAt } from '@/hooks-client/settings/hook-file'
import { parseJsonDocument } from '@/hooks-client/settings/json-document'
import { limitOf, modeAt } from '@/hooks-client/settings/mode-of'
import { moveFolderOfThisUser } from '../gate-tests/replace-path'
import type { GateCopy, WiredCode } from './gate-copy'

type Entry = Record<string, unknown>

/** A handler's entry under the keys that its file uses, with or without the wrapper. */
function entryOf(handler: Handler, wrap: boolean, mode: Mode | null = null): Entry {
  if (handler.type !== 'command') return handler.entry
  const { command, ...others } = valuesOf(handler, wrap, mode)
  const { commandKey = 'command', entry } = handler
  const unsaid = commandKey === 'command' ? {} : { command: undefined, shell: undefined }
  return { ...entry, ...unsaid, [commandKey]: command, ...others }
}

/** Equal for two entries that do the same, each in its own repo, however their paths are quoted. */
export function signatureOf(handler: Handler, dir: string): string {
  const plain = (text: string) =>
    moveFolderOfThisUser(text, dir, '$CLAUDE_PROJECT_DIR')
      .replace(/\$\{(\w+_PROJECT_DIR)\}/g, '$$$1')
      .replace(/"(\$\w+_PROJECT_DIR[\w./-]*)"/g, '$1')
  const fields = Object.entries(mapStrings(entryOf(handler, false), plain)).sort(([a], [b]) => (a < b ? -1 : 1))
  return JSON.stringify([agentOf(handler), handler.event, handler.matcher || '*', fields])
}

/** The source's entries that a repo should have: another agent's only where the repo has a file for that agent. */
function wantedIn(source: GateCopy, target: GateCopy): WiredCode[] {
  const isUsed = ({ handler: { agent } }: WiredCode) =>
    !agent || target.hookFiles.some((file) => file.agent === agent && file.file.startsWith(`${target.dir}/`))
  return source.own.some(isUsed) ? source.own.filter(isUsed) : source.own
}

function mayBeWrapped({ handler, project, code }: WiredCode): boolean {
  const behaviour = behaviourObstacle(handler, code()) ?? execObstacle(handler, code(), project)
  return !(kindObstacle(handler) ?? behaviour ?? agentObstacle(handler, project, true))
}

/** The pause or trial that an entry goes on under. It must not end, or leave an entry out, as a side effect. */
function modeKept(target: GateCopy, old: Handler | undefined, wired: WiredCode): Mode | null {
  const holders = old ? [old] : target.own.map(({ handler }) => handler)
  const [mode] = holders.flatMap((handler) => modeAt(handler, Date.now()) ?? [])
  if (!mode) return null
  if (old && !wired.handler.entry.args && mayBeWrapped(wired)) return { ...mode, limit: limitOf(wired.handler) }
  const state = mode.name === 'paused' ? mode.name : 'on trial'
  throw new UserError(`It is ${state} here, and its new wiring would be live. Run \`gatewatch enforce\` there first.`)
}

/** The settings files of a repo, with the gate wired as in the source. Whether it is recorded, and its mode, stay the repo's choice. */
export function rewire(source: GateCopy, target: GateCopy): FileWrite[] {
  const texts = new Map<string, string>()
  const hookFileAt = (file: string) => target.hookFiles.find((each) => each.file === file)
  const edit = (file: string, change: (text: string) => string) =>
    texts.set(file, change(texts.get(file) ?? editableText(file, hookFileAt(file))))
  const entryFor = (wired: WiredCode, wrap: boolean, mode: Mode | null) =>
    mapStrings(entryOf(wired.handler, wrap && mayBeWrapped(wired), mode), (text) =>
      moveFolderOfThisUser(text, source.dir, target.dir),
    )

  const wanted = wantedIn(source, target)
  // An agent that only this repo wires the gate for is left to it.
  const spare = target.own
    .map(({ handler }) => handler)
    .filter(({ agent }) => wanted.some((each) => each.handler.agent === agent))
  const take = (fits: (handler: Handler) => boolean) => {
    const at = spare.findIndex(fits)
    return at < 0 ? undefined : spare.splice(at, 1)[0]
  }
  const isSame = (wired: WiredCode) => (old: Handler) =>
    signatureOf(old, target.dir) === signatureOf(wired.handler, source.dir) && (!old.wrapped || mayBeWrapped(wired))
  const differing = wanted.filter((wired) => !take(isSame(wired)))
  const leaving: Handler[] = []
  for (const wired of differing) {
    const { handler } = wired
    const old = take(({ agent, event }) => agent === handler.agent && event === handler.event)
    const file = old?.file ?? join(target.dir, relative(source.dir, handler.file))
    const beside = hookFileAt(file)?.handlers ?? []
    const entry = entryFor(
      wired,
      old?.wrapped ?? (beside.length > 0 ? beside : [handler]).some(({ wrapped }) => wrapped),
      modeKept(target, old, wired),
    )
    const staysInPlace = old && (old.matcher === handler.matcher || isAlone(old, beside))
    edit(file, (text) =>
      staysInPlace ? withEntryChanged(text, old, handler, entry) : withEntryAdded(text, handler, entry),
    )
    if (old && !staysInPlace) leaving.push(old)
  }
  // From the end of each file, so that the paths of those still to go stay true.
  const lastFirst = target.own.map(({ handler }) => handler).reverse()
  for (const old of lastFirst.filter((handler) => leaving.includes(handler) || spare.includes(handler))) {
    edit(old.file, (text) => withoutEntry(text, old))
  }
  return [...texts].map(([file, text]) => {
    const before = hookFileAt(file)
    return { file, before: before ? textContents(before.text) : null, after: textContents(text) }
  })
}

function editableText(file: string, hookFile: HookFile | undefined): string {
  if (file.endsWith('.toml')) throw new UserError(`Its wiring differs, and ${file} has to be edited by hand.`)
  if (!hookFile && statOrNull(file)) throw new UserError(`${file} is not a file of this repo's hooks.`)
  const obstacle = hookFile && fileObstacle(hookFile, true)
  if (obstacle) throw new UserError(`${file}:${obstacle.line}: ${obstacle.reason}.`)
  // Copilot reads a file of its own only if that names its version.
  return hookFile?.text ?? (file.includes('/.github/') ? '{\n  "version": 1\n}\n' : '')
}

function isAlone({ path }: Handler, beside: Handler[]): boolean {
  return beside.filter((other) => other.path[1] === path[1] && other.path[2] === path[2]).length === 1
}

function withEntryChanged(text: string, old: Handler, handler: Handler, entry: Entry): string {
  const written = Object(valueAt(parseJsonDocument(text, old).value, old.path))
  const changed = Object.keys({ ...written, ...entry }).filter(
    (key) => !isDeepStrictEqual(mapStrings(written[key], String), entry[key]),
  )
  const edited = changed.reduce((so, key) => withValue(so, [...old.path, key], entry[key]), text)
  if (old.matcher === handler.matcher) return edited
  return withValue(edited, [...old.path.slice(0, 3), 'matcher'], handler.matcher ?? undefined)
}

function withEntryAdded(text: string, { event, matcher, path }: Handler, entry: Entry): string {
  const added = path.length === GROUPED ? { ...(matcher && { matcher }), hooks: [entry] } : entry
  return withValue(text, ['hooks', event, -1], added)
}
