import { memoize } from '@/core/memoize'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { realPathOf } from '../files/read-file'
import { CodeReader } from '../settings/gate-code'
import type { Handler, HookFile } from '../settings/hook-file'
import { parseJsonDocument } from '../settings/json-document'
import type { Project } from '../settings/scanner'
import { separatedCopies } from './copies'
import { unwrapLiteral, wrapLiteral } from './edit-literal'
import { behaviourObstacle, editedWrapperObstacle, fileObstacle, kindObstacle } from './obstacles'
import type { Scope } from './scope'

export type Direction = 'install' | 'uninstall'

const STILL_WRAPPED = 'It keeps its older wrapper, which `gatewatch uninstall` takes off'

export interface FileChange {
  file: string
  before: string
  after: string
  hooks: number
}

/** A handler, or with no `command` a whole file, that stays as it is. */
interface LeftAlone {
  file: string
  line: number
  command?: string
  reason: string
}

export interface Plan {
  changes: FileChange[]
  leftAlone: LeftAlone[]
  /** Hooks that are already as they should be. */
  done: number
  /** Plugin, managed and frontmatter hooks, which are not the user's to rewrite. */
  foreign: number
}

/** Works out what `install` or `uninstall` would write. It changes nothing. */
export function planRewrite(direction: Direction, { files, projects }: Scope): Plan {
  const wrap = direction === 'install'
  const idOf = handlerIdentity()
  const reasons = wrap ? behaviourReasons(projects, idOf) : new Map<string, string>()
  const leftAlone: LeftAlone[] = []
  const leave = ({ file, line, command }: Handler, reason: string) => leftAlone.push({ file, line, command, reason })
  const changing = new Map<string, Handler>()
  let done = 0

  for (const file of files) {
    const refusal = fileObstacle(file)
    if (refusal && (wrap || file.text.includes('.gatewatch'))) leftAlone.push({ file: file.file, ...refusal })
    for (const handler of refusal ? [] : file.handlers) {
      const cannotWrap = handler.invalid ? 'Claude Code drops it as invalid' : kindObstacle(handler)
      const reason = editedWrapperObstacle(handler) ?? (wrap ? (cannotWrap ?? reasons.get(idOf(handler))) : null)
      if (wrap ? handler.entry.command === wrapCommand(handler.command) : !handler.wrapped && !reason) done++
      else if (reason) leave(handler, wrap && handler.wrapped ? `${reason}. ${STILL_WRAPPED}` : reason)
      else changing.set(idOf(handler), handler)
    }
  }
  for (const { handler, copy } of separatedCopies(projects, changing, idOf)) {
    changing.delete(idOf(handler))
    const state = !copy.wrapped ? 'unwrapped' : wrap ? 'in its older wrapper' : 'wrapped'
    leave(handler, `the same command stays ${state} in ${copy.file}:${copy.line}, so it would run twice`)
  }

  const changes = files.flatMap((file) => {
    const handlers = file.handlers.filter((handler) => changing.has(idOf(handler)))
    return handlers.length > 0 ? [rewrite(file, handlers, wrap ? wrapLiteral : unwrapLiteral)] : []
  })
  const foreign = projects.flatMap(({ handlers }) =>
    handlers.filter(({ source }) => !/user|project|local/.test(source)),
  )
  return { changes, leftAlone, done, foreign: new Set(foreign).size }
}

/** One entry is one handler, through however many links and projects it is reached. */
function handlerIdentity(): (handler: Handler) => string {
  const realPath = memoize(realPathOf)
  return ({ file, path }) => JSON.stringify([realPath(file), path])
}

/** A user's hook can run another script in each project, so each is read. */
function behaviourReasons(projects: Project[], idOf: (handler: Handler) => string): Map<string, string> {
  const reader = new CodeReader()
  const reasons = new Map<string, string>()
  for (const project of projects) {
    for (const handler of project.files.flatMap(({ handlers }) => handlers)) {
      const reason = kindObstacle(handler) ? null : behaviourObstacle(handler, reader.codeOf(handler, project))
      if (reason) reasons.set(idOf(handler), reason)
    }
  }
  return reasons
}

function rewrite({ file, text }: HookFile, handlers: Handler[], edit: (literal: string) => string): FileChange {
  const document = parseJsonDocument(text)
  const nodes = handlers.flatMap(({ path }) => document.nodeAt([...path, 'command']) ?? [])
  let after = ''
  let copied = 0
  for (const { offset, length } of nodes.sort((a, b) => a.offset - b.offset)) {
    after += text.slice(copied, offset) + edit(text.slice(offset, offset + length))
    copied = offset + length
  }
  return { file, before: text, after: after + text.slice(copied), hooks: handlers.length }
}
