import { eraseFromRun } from '@/core/masking/erase'
import { mapRecordTexts, mapTexts, type TextMap } from '@/core/masking/map-texts'
import type { Run } from '@/core/wire/run'
import type { TranscriptBatch } from '@/core/wire/transcript'
import type { SentOutcome } from '@/domain/compare/outcome'
import type { Store } from '@/server/store/database/database'
import { rewriteColumns } from '@/server/store/stored-text/rewrite-rows'
import { type PreparedRun, prepareRuns } from '../prepare/prepare-run'
import type { PreparedEntry, PreparedThread } from '../prepare/prepare-threads'
import { Forgotten } from './forgotten'

// Whatever a sender brings passes through here, so that nothing forgotten is stored again.

type SessionAndRepo = { sessionKey: string; repoKey: string }

/** Gives a test of whether what happened in one of these places, at some time, was forgotten. */
async function forgottenIn(forgotten: Forgotten, places: readonly SessionAndRepo[], erase: TextMap | null) {
  // A repo is stored, and so forgotten, under its path without any text that was forgotten before.
  const keysOf = ({ repoKey }: SessionAndRepo): string[] => [repoKey, erase?.(repoKey) ?? repoKey]
  const repos = await forgotten.among('repo', places.flatMap(keysOf))
  const sessions = await forgotten.among(
    'session',
    places.map(({ sessionKey }) => sessionKey),
  )
  return (place: SessionAndRepo, at: number): boolean =>
    at <= (sessions.get(place.sessionKey) ?? -1) || keysOf(place).some((key) => at <= (repos.get(key) ?? -1))
}

/** For each run, what may be stored of it, or null. */
export async function admitRuns(
  tx: Store,
  runs: readonly Run[],
  prepared: PreparedRun[],
): Promise<(PreparedRun | null)[]> {
  const forgotten = await Forgotten.read(tx)
  if (!forgotten) return prepared
  const erase = await forgotten.eraser()
  const isForgotten = await forgottenIn(forgotten, prepared, erase)
  const sifted = prepared.map((run, i) => {
    if (isForgotten(run, run.columns.startedAt)) return null
    return erase ? eraseFromRun(runs[i] as Run, erase) : runs[i]
  })
  if (sifted.every((run, i) => run === runs[i])) return prepared
  // A pack holds its neighbours' inputs too, so all are packed again.
  const left = prepareRuns(
    sifted.flatMap((run) => run ?? []),
    'observed',
  ).values()
  return sifted.map((run) => (run ? (left.next().value as PreparedRun) : null))
}

function eraseFromEntry({ columns, firings }: PreparedEntry, erase: TextMap): PreparedEntry {
  const input = columns.input && JSON.stringify(mapTexts(JSON.parse(columns.input), erase))
  return {
    columns: { ...rewriteColumns('Entry', columns, erase), text: erase(columns.text), input },
    firings: firings.map((firing) => ({
      ...firing,
      runs: firing.runs.map((record) => ({ ...record, run: eraseFromRun(record.run, erase) })),
    })),
  }
}

function eraseFromThread(thread: PreparedThread, erase: TextMap): PreparedThread {
  return {
    ...thread,
    repoKey: erase(thread.repoKey),
    persona: erase(thread.persona),
    handlers: mapRecordTexts(thread.handlers, erase),
    entries: thread.entries.map((entry) => eraseFromEntry(entry, erase)),
  }
}

/** Whether JSON names a folder, or something in it. */
export function namesFolder(json: string, folder: string): boolean {
  const opening = JSON.stringify(folder).slice(0, -1)
  return json.includes(`${opening}"`) || json.includes(`${opening}/`)
}

type Bookmarks = TranscriptBatch['bookmarks']

export async function admitTranscripts(
  tx: Store,
  threads: PreparedThread[],
  bookmarks: Bookmarks,
): Promise<{ threads: PreparedThread[]; bookmarks: Bookmarks }> {
  const forgotten = await Forgotten.read(tx)
  if (!forgotten) return { threads, bookmarks }
  const erase = await forgotten.eraser()
  const isForgotten = await forgottenIn(forgotten, threads, erase)
  // A fork of a forgotten session begins with copies of its steps.
  const steps = await forgotten.among(
    'entry',
    threads.flatMap(({ entries }) => entries.map(({ columns }) => columns.id)),
  )
  const left = threads.map((thread) => ({
    ...thread,
    entries: thread.entries.filter(({ columns: { id, at } }) => !isForgotten(thread, at) && !steps.has(id)),
  }))
  // A bookmark names its folder. Without one, the file is read and turned away again at the next start.
  const emptied = left.filter(({ entries }) => entries.length === 0).map(({ repoKey }) => repoKey)
  const folders = [...(await forgotten.among('repo', emptied)).keys()]
  const marks = bookmarks.filter(({ value }) => !folders.some((folder) => namesFolder(value, folder)))
  if (!erase) return { threads: left, bookmarks: marks }
  return {
    threads: left.map((thread) => eraseFromThread(thread, erase)),
    bookmarks: marks.filter((bookmark) => rewriteColumns('Bookmark', bookmark, erase).value === bookmark.value),
  }
}

export async function admitOutcomes(
  db: Store,
  sent: readonly SentOutcome[],
  now: number,
): Promise<readonly SentOutcome[]> {
  const forgotten = await Forgotten.read(db)
  if (!forgotten) return sent
  const erase = await forgotten.eraser()
  const sessions = await forgotten.among(
    'session',
    sent.map(({ session }) => session),
  )
  return sent
    .filter(({ session }) => now > (sessions.get(session) ?? -1))
    .map((outcome) => (erase && outcome.check ? { ...outcome, check: erase(outcome.check) } : outcome))
}

export async function withoutForgottenText<Report>(db: Store, report: Report): Promise<Report> {
  const erase = await (await Forgotten.read(db))?.eraser()
  return erase ? mapRecordTexts(report, erase) : report
}

/** The time up to which a repo was forgotten, if it ever was. */
export async function repoForgottenUntil(db: Store, key: string): Promise<number | undefined> {
  return (await (await Forgotten.read(db))?.among('repo', [key]))?.get(key)
}
