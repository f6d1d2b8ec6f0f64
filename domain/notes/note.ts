import { uniq } from 'es-toolkit'
import { clip } from '@/core/clip'
import type { Note } from '@/core/wire/run'
import type { NoteKind } from '../filter'
import type { RunSummary } from '../run'

/** A histogram's bins are twentieths of the limit. Each includes its top, so a value at the limit is in this one. */
export const LIMIT_BIN = 20
/** Everything past one and a half times the limit. */
export const LAST_BIN = 31

/** A name is part of a key, and so must fit in an index entry. The run keeps the whole text. */
const NAME_CHARS = 500

/** One thing that a run said about itself. */
export interface Statement {
  kind: NoteKind
  name: string
  limit: number
  bin: number
}

function binOf(value: number, limit: number): number {
  if (value > limit) return Math.min(LAST_BIN, Math.max(LIMIT_BIN + 1, Math.ceil((LIMIT_BIN * value) / limit)))
  return Math.min(LIMIT_BIN, Math.max(1, Math.ceil((LIMIT_BIN * value) / limit)))
}

/** A line may say several things. A run that says one thing twice, as for two files that break one rule, counts once. */
export function statementsOf(notes: readonly Note[]): Statement[] {
  const statements = new Map<string, Statement>()
  const add = (kind: NoteKind, text: string, limit = 0, bin = 0): void => {
    const name = clip(text.trim(), NAME_CHARS)
    statements.set(`${kind} ${limit} ${bin} ${name}`, { kind, name, limit, bin })
  }
  const bypasses = notes.flatMap(({ bypass }) => bypass?.trim() ?? [])
  if (bypasses.length > 0) add('bypass', uniq(bypasses.filter(Boolean)).join('; '))
  for (const { rule, gaveUp, handoff, measure, value, limit = 0 } of notes) {
    if (rule?.trim()) add('rule', rule)
    if (gaveUp) add('gaveUp', '')
    if (handoff?.trim()) add('handoff', handoff)
    if (measure?.trim() && value !== undefined && limit > 0) add('measure', measure, limit, binOf(value, limit))
  }
  return [...statements.values()]
}

/** A run, with its bypass's reason or the persona that it handed to. */
export type NotedRun = RunSummary & { said: string }
