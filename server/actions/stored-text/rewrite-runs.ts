import type { InputText } from '@/core/masking/sanitize'
import { packInputs } from '@/core/packs/pack-inputs'
import { type HookInput, noteSchema } from '@/core/wire/run'
import { describeInput, type PreparedRun, searchTextOf } from '@/server/ingest/prepare/prepare-run'
import { addNotes, removeNotes } from '@/server/ingest/runs/record-notes'
import type { Store } from '@/server/store/database/database'
import { type InputAddress, withInputs } from '@/server/store/inputs/load-inputs'
import { storePacks } from '@/server/store/inputs/pack'
import { reindexRuns } from '@/server/store/search/text-index'
import { changedColumns, type RowChange, rewriteColumns, updateRows } from '@/server/store/stored-text/rewrite-rows'
import { type Rewrite, rewriteRun } from './rewrite'

export type RunRow = PreparedRun['columns'] & Pick<InputAddress, keyof InputAddress> & { seq: number; seriesId: number }

export interface RunChange extends RowChange<RunRow> {
  /** The new input, where it changed. */
  input: InputText | null
}

type Derived = Pick<RunRow, 'subject' | 'search' | 'shape'>

/** These hold the input cut short or in lower case, where a rewrite might not know its text again. */
function derivedFrom(input: HookInput, before: RunRow, reason: string | null): Derived {
  return describeInput(input, reason, { isSearched: before.search !== null, hasShape: before.shape !== null })
}

function derivedWithoutInput(before: RunRow, reason: string | null, { text }: Rewrite): Derived {
  const subject = text(before.subject)
  const isSame = subject === before.subject && reason === before.reason
  const search = before.search && (isSame ? text(before.search) : searchTextOf(subject, reason))
  return { subject, search, shape: before.shape && text(before.shape) }
}

export async function changedRuns(db: Store, rows: RunRow[], rewrite: Rewrite): Promise<RunChange[]> {
  const runs = await withInputs(db, rows)
  return runs.flatMap(({ input, trimmed, stdout, stderr, reason, notes, extra }, i) => {
    const before = rows[i] as RunRow
    const parsed = { notes: JSON.parse(notes ?? 'null'), extra: JSON.parse(extra ?? 'null') }
    const texts = rewriteRun(rewrite, { input, stdout, stderr, reason, ...parsed })
    const json = JSON.stringify(texts.input)
    const isNewInput = json !== JSON.stringify(input)
    const after: RunRow = {
      ...rewriteColumns('Run', before, rewrite.text),
      stdout: texts.stdout,
      stderr: texts.stderr,
      reason: texts.reason,
      notes: texts.notes && JSON.stringify(texts.notes),
      extra: texts.extra && JSON.stringify(texts.extra),
    }
    if (!texts.input) Object.assign(after, derivedWithoutInput(before, texts.reason, rewrite))
    else if (isNewInput || texts.reason !== reason) Object.assign(after, derivedFrom(texts.input, before, texts.reason))
    if (!isNewInput && changedColumns({ before, after }).length === 0) return []
    return [{ before, after, input: isNewInput ? { json, masked: true, trimmed } : null }]
  })
}

/** A changed input moves to a new pack, since a pack says of all its lines whether they were masked. */
async function movePacks(tx: Store, changes: RunChange[]): Promise<void> {
  const moved = changes.filter(({ input }) => input)
  const shared = new Map(moved.map(({ input }) => [input?.json, input as InputText]))
  const packed = packInputs(moved.map(({ input }) => shared.get(input?.json) as InputText))
  const packIds = await storePacks(
    tx,
    packed.map(({ pack }) => pack),
  )
  for (const [i, { after }] of moved.entries()) Object.assign(after, { packId: packIds[i], packLine: packed[i]?.line })
}

export async function saveRuns(tx: Store, changes: RunChange[]): Promise<void> {
  await movePacks(tx, changes)
  await updateRows(tx, 'Run', changes)
  await reindexRuns(
    tx,
    changes.map(({ after }) => after.seq),
  )
  const renoted = changes.filter(({ before, after }) => before.notes !== after.notes).map(({ after }) => after)
  if (renoted.length === 0) return
  await removeNotes(
    tx,
    renoted.map(({ seq }) => seq),
  )
  await addNotes(
    tx,
    renoted.map(({ seq, seriesId, startedAt, notes }) => ({
      runSeq: seq,
      seriesId,
      startedAt,
      notes: JSON.parse(notes ?? '[]').filter((note: unknown) => noteSchema.safeParse(note).success),
    })),
  )
}
