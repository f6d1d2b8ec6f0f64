import { basename, join } from 'node:path'
import { uniqBy } from 'es-toolkit'
import { claudeConfigDir } from '@/core/agents/claude-code/paths'
import { maskText } from '@/core/masking/mask'
import { isOnTrial } from '@/core/shell/mode-line'
import { type Inventory, MAX_INVENTORY_ITEMS, type WiredHandler } from '@/core/wire/inventory'
import type { Remark } from '@/core/wire/inventory-findings'
import type { Examination, Examiner } from '../doctor/examine'
import { entryDropped, fileDiscarded, hooksDisabled, hookUntrusted } from '../doctor/rules'
import { isWithin, shortPath } from '../files/paths'
import { statOrNull } from '../files/read-file'
import { agentObstacle, trustObstacle } from '../install/agent-obstacles'
import { behaviourObstacle, checkoutObstacle, execObstacle, kindObstacle } from '../install/obstacles'
import { notePeriods } from '../modes/periods'
import { recordingOf } from '../privacy/privacy'
import { linkedWorktrees } from '../repos/worktrees'
import type { Handler } from '../settings/hook-file'
import { modeOf } from '../settings/mode-of'
import { agentsRunning } from '../settings/other-agents'
import { handlerVariables } from '../settings/script-paths'
import { describeTarget } from '../settings/version'
import { describeMods } from './describe-mods'

const MAX_TEXT_LENGTH = 4000
const MAX_COMMAND_LENGTH = 100_000
const EARLIEST_TRUE_MTIME = Date.UTC(2001, 0, 1)

export type RepoInventory = Omit<Inventory, 'machine' | 'scannedAt'>

/** What is wired at a repo's root and in those of `dirs` that are its subfolders, masked. Null for an excluded repo. */
export function takeInventory(repo: string, dirs: string[], examiner: Examiner): RepoInventory | null {
  const recording = recordingOf(repo)
  if (recording === 'excluded') return null
  if (!statOrNull(repo)) {
    notePeriods(repo, [], Date.now())
    return { repo, state: 'gone', persona: null, handlers: [], remarks: [] }
  }
  const worktrees = linkedWorktrees(repo)
  const subfolders = dirs.filter((dir) => statOrNull(dir) && !worktrees.some((tree) => isWithin(tree, dir)))
  const examinations = [...new Set([repo, ...subfolders])].flatMap((dir) => examiner.examine(dir))
  const files = examinations.flatMap(({ project }) => project.files)
  notePeriods(repo, files, Date.now())
  const show = (path: string) => clean(recording === 'full' ? shortPath(path, repo) : basename(path))
  const shorten = (remark: Remark): Remark => ({ ...remark, file: show(remark.file) })

  const handlers = new Map<Handler, WiredHandler>()
  for (const examination of examinations) {
    for (const handler of examination.project.files.flatMap((file) => file.handlers)) {
      // One on trial guards nothing.
      if (handlers.has(handler) || isOnTrial(modeOf(handler))) continue
      handlers.set(handler, describeHandler(handler, examination, examiner))
    }
  }
  const mods = uniqBy(
    examinations.flatMap(({ project }) => describeMods(project)),
    ({ command }) => command,
  )
  const remarks = examinations.flatMap((examination) => examination.remarks).filter(({ handler }) => !handler)
  return {
    repo,
    state:
      statOrNull(join(repo, '.git')) || [...handlers.keys()].some(({ source }) => source === 'project')
        ? 'repo'
        : 'folder',
    persona:
      clean(examinations[0]?.project.env.GATEWATCH_PERSONA ?? '')
        .trim()
        .slice(0, 200) || null,
    handlers: [...handlers.values(), ...mods].slice(0, MAX_INVENTORY_ITEMS).map((wired) => ({
      ...wired,
      file: show(wired.file),
      script: wired.script && show(wired.script),
      remarks: wired.remarks.map(shorten),
    })),
    remarks: remarks.slice(0, MAX_INVENTORY_ITEMS).map(({ remark }) => shorten(remark)),
  }
}

function describeHandler(handler: Handler, examination: Examination, examiner: Examiner): WiredHandler {
  const { project } = examination
  const { event, command, matcher, options, source, file, line, wrapped, type } = handler
  const code = examiner.reader.codeOf(handler, project)
  const target = describeTarget(command, project.dir ?? '/', handlerVariables(handler, project))
  const script = type === 'command' ? target.script : null
  const modifiedAt = Math.round((script && statOrNull(script)?.mtimeMs) || 0)
  const remarks = examination.remarks.filter((entry) => entry.handler === handler).map(({ remark }) => remark)
  return {
    event,
    command: maskText(command).slice(0, MAX_COMMAND_LENGTH),
    matcher: matcher && clean(matcher),
    condition: options.if ? clean(options.if) : null,
    agents: agentsRunning(handler, project),
    source,
    file,
    line,
    script,
    version: target.version,
    codeHash: target.codeHash,
    // Package managers stamp files with a fixed early date.
    modifiedAt: modifiedAt > EARLIEST_TRUE_MTIME && modifiedAt <= Date.now() ? modifiedAt : null,
    async: options.async ?? false,
    wrapped,
    obstacle: wrapped
      ? null
      : (kindObstacle(handler) ??
        behaviourObstacle(handler, code) ??
        execObstacle(handler, code, project) ??
        checkoutObstacle(handler, claudeConfigDir()) ??
        agentObstacle(handler, project, true) ??
        trustObstacle(handler, project, true)),
    stoppedBy: stoppingCause(handler, examination),
    remarks,
  }
}

function stoppingCause(handler: Handler, { project, remarks }: Examination): string | null {
  if (project.files.some(({ discarded, handlers }) => discarded && handlers.includes(handler)))
    return fileDiscarded.kind
  if (handler.invalid) return entryDropped.kind
  const stop = project.stops?.get(handler)
  if (stop && stop !== 'disabled') return hookUntrusted.kind
  if (!project.handlers.includes(handler)) return hooksDisabled.kind
  const own = remarks.filter((entry) => entry.handler === handler)
  return own.find(({ remark, rule }) => remark.severity === 'error' && !rule.stillRuns)?.rule.kind ?? null
}

function clean(text: string): string {
  return maskText(text).slice(0, MAX_TEXT_LENGTH)
}
