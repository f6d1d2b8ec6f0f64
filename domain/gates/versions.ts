import { uniq } from 'es-toolkit'
import { groupBy } from '@/core/group-by'

/** When one version of one of a gate's handlers ran in one repo. */
export interface VersionSpell {
  gateId: number
  handlerId: number
  repo: string
  /** Empty where unknown. */
  hash: string
  firstAt: number
  lastAt: number
  script: string | null
  condition: string | null
  timeout: number | null
  async: boolean
}

function replaces(newer: VersionSpell, older: VersionSpell): boolean {
  if (newer.hash === '' && older.hash !== '') return false
  // Two commands of one gate may be wired side by side; one replaces the other only if they never overlapped.
  return newer.handlerId === older.handlerId ? newer.lastAt > older.lastAt : newer.firstAt > older.lastAt
}

/** The versions that nothing has replaced in their repo. */
export function currentSpells(spells: readonly VersionSpell[]): VersionSpell[] {
  const places = groupBy(spells, (spell) => `${spell.gateId} ${spell.repo}`)
  return [...places.values()].flatMap((place) =>
    place.filter((spell) => !place.some((other) => replaces(other, spell))),
  )
}

export interface VersionChange {
  /** When the new version first ran anywhere. */
  at: number
  before: string
  after: string
  repos: string[]
}

/** The times that one known version of a gate followed another in some repo, oldest first. */
export function versionChanges(spells: readonly VersionSpell[]): VersionChange[] {
  const known = spells.filter((spell) => spell.hash !== '').toSorted((a, b) => a.firstAt - b.firstAt)
  const steps = known.flatMap((after, i) => {
    const before = known
      .slice(0, i)
      .findLast(
        (earlier) => earlier.repo === after.repo && (earlier.handlerId === after.handlerId || replaces(after, earlier)),
      )
    return before && before.hash !== after.hash ? { before, after } : []
  })
  return [...groupBy(steps, ({ after }) => after.hash).values()].map((group) => ({
    at: group[0].after.firstAt,
    before: group[0].before.hash,
    after: group[0].after.hash,
    repos: uniq(group.map(({ after }) => after.repo)),
  }))
}

/** Calls a gate's versions v1, v2 and so on, in the order in which they first ran. */
export function versionNames(spells: readonly VersionSpell[]): Map<string, string> {
  const hashes = new Set(spells.toSorted((a, b) => a.firstAt - b.firstAt).flatMap((spell) => spell.hash || []))
  return new Map([...hashes].map((hash, i) => [hash, `v${i + 1}`]))
}
