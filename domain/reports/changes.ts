import type { Changes, PastFinding } from './report'

export type Spell = PastFinding & { openedAt: number; closedAt: number | null }

function past({ key, kind, severity, gate, message, repos }: PastFinding): PastFinding {
  return { key, kind, severity, gate, message, repos }
}

/** The last of each key in `findings`, unless `others` has that key too. */
function notIn(findings: readonly PastFinding[], others: readonly PastFinding[]): PastFinding[] {
  const byKey = new Map(findings.map((finding) => [finding.key, past(finding)]))
  for (const { key } of others) byKey.delete(key)
  return [...byKey.values()]
}

/** A finding that only changed its severity, or closed and came back, is neither new nor closed. Spells come oldest first. */
export function changesFromHistory(spells: readonly Spell[], { start, end }: { start: number; end: number }): Changes {
  const within = (at: number | null): boolean => at !== null && at >= start && at < end
  const openAt = (at: number): Spell[] =>
    spells.filter(({ openedAt, closedAt }) => openedAt < at && (closedAt ?? at) >= at)
  return {
    basis: 'history',
    opened: notIn(
      spells.filter(({ openedAt }) => within(openedAt)),
      openAt(start),
    ),
    closed: notIn(
      spells.filter(({ closedAt }) => within(closedAt)),
      openAt(end),
    ),
  }
}

export function changesByComparison(before: readonly PastFinding[], after: readonly PastFinding[]): Changes {
  return { basis: 'comparison', opened: notIn(after, before), closed: notIn(before, after) }
}
