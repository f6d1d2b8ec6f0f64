import { gateName } from '@/core/gate-name'
import { maskText } from '@/core/masking/mask'
import type { Remark } from '@/core/wire/inventory-findings'
import { CodeReader } from '../settings/gate-code'
import type { Handler, Project } from '../settings/hook-file'
import { Scanner } from '../settings/scanner'
import { gitModeFinder } from './git-index'
import { type Repair, repairObstacle } from './repair'
import type { Checkup, Observation, Rule } from './rule'
import { rulesOf } from './rules-of'

const MAX_TEXT_LENGTH = 1000

export interface Examination {
  project: Project
  remarks: Noted[]
}

interface Noted {
  remark: Remark
  rule: Rule
  handler?: Handler
  repairs: Repair[]
  /** Why its repairs are not made. */
  obstacle?: string
}

/** Applies every rule to projects, reading what they share once. It runs nothing. */
export class Examiner {
  readonly scanner = new Scanner()
  readonly reader = new CodeReader()

  /** One for each agent that has files there, Claude Code's first. */
  examine(dir: string | null): Examination[] {
    const gitMode = gitModeFinder(dir)
    return this.scanner.projects(dir).map((project) => this.applyRules(project, gitMode))
  }

  private applyRules(project: Project, gitMode: Checkup['gitMode']): Examination {
    const { scanner, reader } = this
    const handlers = project.files.flatMap((file) => file.handlers.filter(({ invalid }) => !invalid))
    const gates = handlers.map((handler) => ({ handler, code: reader.codeOf(handler, project) }))
    const checkup: Checkup = { project, gates, scanner, reader, gitMode }
    const remarks = rulesOf(project.agent).flatMap((rule) =>
      rule
        .check(checkup)
        // Advice on style is for a plugin's author, not for whoever installed it.
        .filter(({ severity = rule.severities[0], handler }) => severity !== 'note' || !handler?.pluginRoot)
        .map((observation): Noted => {
          const { handler, repairs = [] } = observation
          return { remark: toRemark(rule, observation), rule, handler, repairs }
        }),
    )
    for (const noted of remarks.filter(({ repairs }) => repairs.length > 0)) {
      noted.obstacle = obstacleTo(noted, remarks)
      if (!noted.obstacle) noted.remark.fixable = true
    }
    return { project, remarks }
  }
}

/** A gate that cannot start lets all pass. Started with another fault in it, it may block everything. */
function obstacleTo({ handler, repairs }: Noted, all: Noted[]): string | undefined {
  if (!handler) return undefined
  const refusal = repairs.map((repair) => repairObstacle(handler, repair)).find(Boolean)
  if (refusal) return refusal
  const remaining = all.find(
    (other) =>
      other.handler === handler &&
      other.remark.severity === 'error' &&
      other.rule.explains === 'failure' &&
      other.repairs.length === 0,
  )
  const wakes = repairs.some(({ effect }) => effect !== 'cut-short')
  if (wakes && remaining) return `it would then run with another fault, ${remaining.rule.kind}. Mend that first`
}

function toRemark({ kind, severities }: Rule, observation: Observation): Remark {
  const { severity = severities[0], message, fix, handler } = observation
  const { file, line } = observation.handler ? (observation.at ?? observation.handler) : observation.at
  const clean = (text: string) => maskText(text).slice(0, MAX_TEXT_LENGTH)
  const gate = handler ? gateName(maskText(handler.command)) : null
  return { kind, severity, gate, event: handler?.event ?? null, message: clean(message), fix: clean(fix), file, line }
}
