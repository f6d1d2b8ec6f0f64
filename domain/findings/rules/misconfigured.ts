import { hash } from 'node:crypto'
import { sumBy, uniq } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { type ConfigFinding, groupRemarks } from '@/core/wire/inventory-findings'
import { formatNames } from '../../format'
import { type Fleet, soleGate } from '../../inventory/wiring'
import type { Finding } from '../finding'

export type SettingsFinding = Finding & Pick<ConfigFinding, 'places'>

/** What `doctor` said on the agents' machines, one finding for each cause. */
export function misconfigured({ remarks }: Fleet): SettingsFinding[] {
  const named = remarks.map((remark) => ({ ...remark, gate: remark.gate?.name ?? null }))
  const gates = groupBy(remarks, ({ gate, event }) => `${event} ${gate?.name}`)
  const alike = groupBy(remarks, ({ kind, severity, message, fix }) => JSON.stringify([kind, severity, message, fix]))
  return groupRemarks(named).map(({ kind, severity, gate, message, fix, places, fixable }) => {
    const { gateId } = soleGate(
      places.map((place) => ({ gate: gates.get(`${place.event} ${place.gate}`)?.[0].gate ?? null })),
    )
    const repos = uniq(places.flatMap((place) => place.repos)).sort()
    const names = gate === null ? uniq(places.flatMap((place) => place.gate ?? [])) : []
    const cause = hash('sha256', JSON.stringify([severity, message, fix, severity === 'error' && gate])).slice(0, 12)
    const extent = sumBy(places, (place) => place.repos.length)
    const key = `${kind}:${cause}`
    const words = JSON.stringify([kind, severity, message, fix])
    const own = (alike.get(words) ?? []).filter(
      (remark) => severity !== 'error' || (remark.gate?.name ?? null) === gate,
    )
    const variant = hash('sha256', words).slice(0, 12)
    return {
      key,
      kind: kind as Finding['kind'],
      severity,
      gate,
      gateId,
      message: names.length > 0 ? `${formatNames(names, 2)}: ${message}` : afterName(gate, message),
      fix,
      evidence: [{ label: 'See where', href: `/coverage/settings#${key}` }],
      repos,
      places,
      fixable,
      sightings: own.map(({ repo, gate, since }) => ({ repo, gateId: gate?.id ?? null, at: since, variant })),
      harm: extent,
      level: extent,
    }
  })
}

/** The dashboard shows a gate's name before its message, as the start of the sentence. */
function afterName(gate: string | null, message: string): string {
  return gate === null ? message : (/^Th(?:e|is) gate (.*)/s.exec(message)?.[1] ?? `· ${message}`)
}
