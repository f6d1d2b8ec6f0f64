import { z } from 'zod'
import { groupBy } from '../group-by'
import { SEVERITIES, type Severity } from '../vocabulary'

const text = z.string().max(4000)

/** What one rule of `doctor` says of one line. Its words name no repo, so that equal causes read the same. */
export const remarkSchema = z.object({
  kind: z.string().min(1).max(100),
  severity: z.enum(SEVERITIES),
  gate: text.nullable(),
  event: text.nullable(),
  message: text,
  fix: text,
  file: text,
  line: z.int32().min(1),
  /** Whether `doctor --fix` mends it. */
  fixable: z.boolean().optional(),
})
export type Remark = z.infer<typeof remarkSchema>

interface RemarkLine extends Pick<Remark, 'file' | 'line' | 'gate' | 'event'> {
  /** The repos that this line affects. A user's or a plugin's file affects many. */
  repos: string[]
}

export interface ConfigFinding {
  kind: string
  severity: Severity
  /** Null where the finding is about a file, or about several gates. */
  gate: string | null
  message: string
  fix: string
  places: RemarkLine[]
  /** Whether `doctor --fix` mends it in every place. */
  fixable: boolean
}

/** One finding for each cause, however many repos and gates share it; worst first. */
export function groupRemarks(remarks: (Remark & { repo: string | null })[]): ConfigFinding[] {
  const causes = groupBy(remarks, ({ kind, severity, message, fix, gate }) =>
    JSON.stringify([kind, severity, message, fix, severity === 'error' && gate]),
  )
  const findings = [...causes.values()].map((cause) => {
    const [{ kind, severity, gate, message, fix }] = cause
    const lines = groupBy(cause, (remark) => JSON.stringify([remark.file, remark.line, remark.gate]))
    const places = [...lines.values()].map((equal): RemarkLine => {
      const [{ file, line, gate, event }] = equal
      return { file, line, gate, event, repos: [...new Set(equal.flatMap(({ repo }) => repo ?? []))] }
    })
    const sole = places.every((place) => place.gate === gate) ? gate : null
    return { kind, severity, gate: sole, message, fix, places, fixable: cause.every(({ fixable }) => fixable) }
  })
  return findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
}
