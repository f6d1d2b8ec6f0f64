import { randomUUID } from 'node:crypto'
import { readFileSync, statSync } from 'node:fs'
import writeFileAtomic from 'write-file-atomic'
import { z } from 'zod'
import { type Loss, type LossKind, lossSchema, MAX_REPORTED_LOSSES } from '@/core/wire/losses'
import { spoolPath } from '../files/home'
import { parseJson } from '../files/json'
import { readText, unlessGone } from '../files/shared-files'

const ledgerSchema = z.object({
  /** Tells this spool's losses from those of another machine, or of a spool that was deleted. */
  spool: z.string(),
  /** How much of the tap's drops file is counted below. */
  countedBytes: z.number(),
  losses: z.array(lossSchema),
})
type Ledger = z.infer<typeof ledgerSchema>

/** The letters that the tap appends to its drops file. */
const DROP_LETTERS: [string, LossKind][] = [
  ['b', 'backlog'],
  ['c', 'crowded'],
  ['u', 'unwritable'],
]

function readLedger(): Ledger {
  const saved = ledgerSchema.safeParse(parseJson(readText(spoolPath('losses.json'))))
  return saved.data ?? { spool: randomUUID(), countedBytes: 1, losses: [] }
}

function writeLedger(ledger: Ledger): void {
  const kept = { ...ledger, losses: ledger.losses.slice(-MAX_REPORTED_LOSSES) }
  writeFileAtomic.sync(spoolPath('losses.json'), JSON.stringify(kept), { mode: 0o600 })
}

function add(ledger: Ledger, kind: LossKind, count: number, at: number, detail: string | null = null): void {
  if (count === 0) return
  const id = `${ledger.spool}/${new Date(at).toISOString().slice(0, 10)}/${kind}`
  const earlier = ledger.losses.find((loss) => loss.id === id)?.count ?? 0
  const others = ledger.losses.filter((loss) => loss.id !== id)
  ledger.losses = [...others, { id, kind, count: earlier + count, lastAt: Math.round(at), detail }]
}

/** Moves the tap's new marks into the ledger, and says whether there were any. */
function addTapDrops(ledger: Ledger): boolean {
  const file = statSync(spoolPath('drops'), { throwIfNoEntry: false })
  if (!file || file.size === ledger.countedBytes) return false
  const all = unlessGone(() => readFileSync(spoolPath('drops'), 'latin1')) ?? ''
  const marks = all.length < ledger.countedBytes ? all : all.slice(ledger.countedBytes)
  for (const [letter, kind] of DROP_LETTERS) add(ledger, kind, marks.split(letter).length - 1, file.mtimeMs)
  ledger.countedBytes = all.length
  return true
}

export function recordLoss(kind: LossKind, count: number, now: number, detail?: string): void {
  const ledger = readLedger()
  add(ledger, kind, count, now, detail?.slice(0, 1000))
  writeLedger(ledger)
}

/** Takes back the latest losses of a kind, whose runs are on their way after all. */
export function retractLosses(kind: LossKind, count: number): void {
  const ledger = readLedger()
  let left = count
  for (const loss of ledger.losses.filter((each) => each.kind === kind).reverse()) {
    const taken = Math.min(left, loss.count)
    loss.count -= taken
    left -= taken
  }
  writeLedger({ ...ledger, losses: ledger.losses.filter((loss) => loss.count > 0) })
}

/** Every loss, with the tap's latest drops saved first so that their ids hold from one report to the next. */
export function settleLosses(): Loss[] {
  const ledger = readLedger()
  if (addTapDrops(ledger)) writeLedger(ledger)
  return ledger.losses
}

/** Every loss, without writing anything. */
export function readLosses(): Loss[] {
  const ledger = readLedger()
  addTapDrops(ledger)
  return ledger.losses
}
