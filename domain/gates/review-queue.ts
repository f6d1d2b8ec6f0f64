import { sumBy } from 'es-toolkit'
import { UNATTRIBUTED, type Verdict } from '@/core/vocabulary'
import { type Evidence, totalLabels } from '../false-positives'
import type { Gate, GateFigures } from './gate'

// Which gate gets the next cards. Nothing here reads whether a label was right or wrong: a sample that stopped when it
// liked its answer would be biased.

/** A gate's cards come this many in a row, since fewer labels hardly make a figure. */
export const HAND_CARDS = 5

/** What a wrong fire costs, beside a wrong block. Any other stops nothing. */
const HARM: Partial<Record<Verdict, number>> = { block: 1, halt: 1, ask: 0.5 }
const SLIGHT_HARM = 0.05

export function isQueued({ role, archived, name }: Gate): boolean {
  return role === 'guard' && !archived && name !== UNATTRIBUTED
}

/** The guards that fired and have no estimate, and their part of all guards' blocks. */
export interface Unreviewed {
  guards: number
  blocks: number
  allBlocks: number
}

export function unreviewedOf(gates: readonly GateFigures[]): Unreviewed {
  const guards = gates.filter(isQueued)
  const waiting = guards.filter(
    ({ falsePositives }) => falsePositives.estimate === null && falsePositives.unlabelled > 0,
  )
  const blocksOf = (some: GateFigures[]): number => sumBy(some, ({ verdicts }) => verdicts.block)
  return { guards: waiting.length, blocks: blocksOf(waiting), allBlocks: blocksOf(guards) }
}

/** What is left to review of one gate. */
export interface Backlog {
  gateId: number
  /** Of its average fire. */
  harm: number
  unlabelled: number
  /** Those of the unlabelled that no sample speaks for. */
  unspoken: number
  sampled: number
  /** About how many cards would label them all. */
  calls: number
}

export function backlogOf(
  gateId: number,
  counts: readonly { verdict: Verdict; fires: number }[],
  { fires, labels, strata }: Evidence,
  calls: number,
): Backlog {
  const unlabelled = fires - totalLabels(labels)
  return {
    gateId,
    harm: sumBy(counts, (count) => count.fires * (HARM[count.verdict] ?? SLIGHT_HARM)) / fires,
    unlabelled,
    unspoken: unlabelled - sumBy(strata, (stratum) => stratum.unlabelled),
    sampled: sumBy(strata, ({ sample }) => totalLabels(sample)),
    calls,
  }
}

/** The backlog once some more cards are judged, which label `settled` fires between them. */
export function afterCards(backlog: Backlog, cards: number, settled: number): Backlog {
  const unlabelled = Math.max(0, backlog.unlabelled - settled)
  // The count of calls errs low. Where it runs out first, the rest are taken to differ.
  const calls = backlog.calls > cards ? backlog.calls - cards : unlabelled
  return { ...backlog, unlabelled, unspoken: 0, sampled: backlog.sampled + cards, calls }
}

/** About how much harm the gate's interval spans. */
function doubtOf({ harm, unlabelled, unspoken, sampled }: Backlog): number {
  const width = sampled < HAND_CARDS ? 1 : 1 / Math.sqrt(1 + sampled)
  return harm * (unspoken + (unlabelled - unspoken) * width)
}

/** How much of that each card of its next hand would settle. */
function gainOf(backlog: Backlog): number {
  const cards = Math.min(HAND_CARDS, backlog.calls)
  return (doubtOf(backlog) - doubtOf(afterCards(backlog, cards, (backlog.unlabelled * cards) / backlog.calls))) / cards
}

/** The gate where a label settles most, if any has a fire left. */
export function neediest(backlogs: Iterable<Backlog>): Backlog | undefined {
  return [...backlogs]
    .filter(({ unlabelled, calls }) => unlabelled > 0 && calls > 0)
    .sort((a, b) => gainOf(b) - gainOf(a) || a.gateId - b.gateId)[0]
}
