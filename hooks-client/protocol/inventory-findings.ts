import { z } from 'zod'
import { SEVERITIES, type Severity } from './vocabulary'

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
})
export type Remark = z.infer<typeof remarkSchema>

interface Place extends Pick<Remark, 'file' | 'line' | 'gate' | 'event'> {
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
  places: Place[]
}

/** One finding for each cause, however many repos and gates share it; worst first. */
export function groupRemarks(remarks: (Remark & { repo: string | null })[]): ConfigFinding[] {
  const causes = new Map<string, { first: Remark; places: Map<string, Place> }>()
  for (const remark of remarks) {
    const { kind, severity, message, fix, file, line, gate, event, repo } = remark
    const causeKey = JSON.stringify([kind, severity, message, fix, severity === 'error' && gate])
    const cause = causes.get(causeKey) ?? { first: remark, places: new Map<string, Place>() }
    const placeKey = JSON.stringify([file, line, gate])
    const place = cause.places.get(placeKey) ?? { file, line, gate, event, repos: [] }
    if (repo !== null && !place.repos.includes(repo)) place.repos.push(repo)
    causes.set(causeKey, cause)
    cause.places.set(placeKey, place)
  }
  const findings = [...causes.values()].map(({ first: { kind, severity, gate, message, fix }, places: byLine }) => {
    const places = [...byLine.values()]
    return { kind, severity, gate: places.every((place) => place.gate === gate) ? gate : null, message, fix, places }
  })
  return findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
}
