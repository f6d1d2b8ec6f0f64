import { sumBy, uniq } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { reposOf } from '../format'

/** One persona handing to the same other this often within this long is a burst. */
export const BURST_HANDOFFS = 5
export const BURST_MS = 2 * 60 * 60_000

/** A run of hand-offs from one persona to another, close together. */
export interface Burst {
  gateId: number
  repo: string
  from: string
  to: string
  firstAt: number
  lastAt: number
  handoffs: number
}

export interface Loop extends Pick<Burst, 'gateId' | 'firstAt' | 'lastAt' | 'handoffs'> {
  personas: string[]
  repos: string[]
  /** This is one repo's share of a loop that also runs through others. */
  isPart: boolean
}

function reaches(bursts: readonly Burst[], start: string, goal: string): boolean {
  const reached = new Set([start])
  for (const persona of reached) for (const { from, to } of bursts) if (from === persona) reached.add(to)
  return reached.has(goal)
}

function loopIn(circle: readonly Burst[], repo?: string): Loop | [] {
  const own = circle.filter((burst) => burst.repo === (repo ?? burst.repo))
  if (!own[0]) return []
  return {
    gateId: own[0].gateId,
    personas: uniq(own.map(({ from }) => from)).sort(),
    repos: reposOf(own),
    isPart: own.length < circle.length,
    firstAt: own[0].firstAt,
    lastAt: Math.max(...own.map(({ lastAt }) => lastAt)),
    handoffs: sumBy(own, ({ handoffs }) => handoffs),
  }
}

/**
 * Bursts that overlap in time and lead back to where they began. Personas may work in repos of their own, so a loop is
 * found among all of them, and then told by what happened in `repo`.
 */
export function loopsOf(bursts: readonly Burst[], repo?: string): Loop[] {
  const streaks: Burst[][] = []
  let end = -Infinity
  for (const burst of bursts.toSorted((a, b) => a.firstAt - b.firstAt)) {
    if (burst.firstAt > end) streaks.push([])
    streaks.at(-1)?.push(burst)
    end = Math.max(end, burst.lastAt)
  }
  return streaks.flatMap((streak) => {
    const circular = streak.filter(({ from, to }) => reaches(streak, to, from))
    const circleOf = ({ from }: Burst) =>
      circular.find((b) => reaches(circular, from, b.from) && reaches(circular, b.from, from))
    return [...groupBy(circular, circleOf).values()].flatMap((circle) => loopIn(circle, repo))
  })
}
