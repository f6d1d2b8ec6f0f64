import { partition } from 'es-toolkit'
import { agent } from '@/core/agents'
import { STOP_OVERRIDDEN } from '@/core/wire/transcript'
import { searchTextOf } from '@/server/ingest/prepare/prepare-run'
import type { Store } from '@/server/store/database/database'
import { eb, listOf } from '@/server/store/database/expressions'
import { readSetting } from '@/server/store/database/settings'
import type { Row } from '@/server/store/database/tables'
import { type RowChange, updateRows } from '@/server/store/stored-text/rewrite-rows'
import { EXAMPLES, IS_NOTABLE, type KeptTurns } from './kept-turns'
import { lastKey, pagesOf } from './pages'

/** Takes the text from the rows of one page. */
export interface TextExpiry {
  table: 'Run' | 'Entry'
  rows: number
  apply(tx: Store): Promise<void>
}

export interface ExpiryRule {
  cutoff: number
  kept: KeptTurns
  /** Whether to spare the text that releases up to 0.2.0 stored under a promise to keep it. */
  sparesPromised: boolean
}

const PROMISE = 'keptText:'

async function lastPromised(db: Store, table: TextExpiry['table'], rule: ExpiryRule): Promise<number> {
  return rule.sparesPromised ? Number(await readSetting(db, PROMISE + table)) : 0
}

export async function endPromise(tx: Store): Promise<void> {
  await tx.prisma.setting.deleteMany({ where: { key: { startsWith: PROMISE } } })
}

async function* subjectExpiries(db: Store, rule: ExpiryRule): AsyncGenerator<TextExpiry> {
  const promised = await lastPromised(db, 'Run', rule)
  for await (const page of pagesOf('Run', 0, await lastKey(db, 'Run'))) {
    const passes = await db.sql
      .selectFrom('Run')
      .select(['seq', 'sessionId', 'promptId', 'callId', 'subject', 'reason', 'search'])
      .where(page)
      .where('startedAt', '<', rule.cutoff)
      .where('subject', '<>', '')
      .where(eb('Run.seq', '>', promised).or('Run.search', 'is not', null))
      .where(eb.not(IS_NOTABLE))
      .where('seq', 'not in', EXAMPLES)
      .execute()
    const expired = passes.filter((run) => !(run.callId ? rule.kept.has(run) : rule.kept.hasTalkOf(run)))
    const blanked = expired.filter(({ seq }) => seq > promised).map(({ seq }) => seq)
    // The searched text holds more of the input than the subject does, and that was never promised.
    const searches = expired.flatMap(({ seq, subject, reason, search }): RowChange[] => {
      const left = search && searchTextOf(seq > promised ? '' : subject, reason)
      return left === search ? [] : [{ before: { seq, search }, after: { seq, search: left } }]
    })
    const rows = new Set([...blanked, ...searches.map(({ before }) => before.seq)]).size
    const apply = async (tx: Store): Promise<void> => {
      await tx.sql.updateTable('Run').set({ subject: '' }).where('seq', 'in', listOf(tx, blanked)).execute()
      await updateRows(tx, 'Run', searches)
    }
    if (rows > 0) yield { table: 'Run', rows, apply }
  }
}

type StepRow = Pick<Row<'Entry'>, 'seq' | 'tool' | 'text' | 'input'>

/** A recount reads the subagent's name from the input of the call that started it. */
function leftOfInput({ tool, input }: StepRow, isPromised: boolean): string | null {
  if (input === null || agent.toolKind(tool ?? '') !== 'subagent') return null
  const type = agent.onlySubagentType(JSON.parse(input))
  return isPromised ? input : type && JSON.stringify(type)
}

async function* stepExpiries(db: Store, rule: ExpiryRule): AsyncGenerator<TextExpiry> {
  const promised = await lastPromised(db, 'Entry', rule)
  for await (const page of pagesOf('Entry', 0, await lastKey(db, 'Entry'))) {
    const steps = await db.sql
      .selectFrom('Entry')
      .select(['seq', 'sessionId', 'promptId', 'kind', 'tool', 'text', 'input'])
      .where(page)
      .where('at', '<', rule.cutoff)
      .where(eb('Entry.input', 'is not', null).or(eb('Entry.text', '<>', '').and('Entry.seq', '>', promised)))
      .execute()
    const changes = steps.flatMap((before): RowChange<StepRow>[] => {
      if (before.kind === 'call' ? rule.kept.has(before) : rule.kept.hasTalkOf(before)) return []
      const isPromised = before.seq <= promised
      const text = isPromised || before.text === STOP_OVERRIDDEN ? before.text : ''
      const input = leftOfInput(before, isPromised)
      return text === before.text && input === before.input ? [] : [{ before, after: { ...before, text, input } }]
    })
    const [emptied, narrowed] = partition(changes, ({ after }) => after.text === '' && after.input === null)
    const seqs = emptied.map(({ after }) => after.seq)
    const apply = async (tx: Store): Promise<void> => {
      await tx.sql.updateTable('Entry').set({ text: '', input: null }).where('seq', 'in', listOf(tx, seqs)).execute()
      await updateRows(tx, 'Entry', narrowed)
    }
    if (changes.length > 0) yield { table: 'Entry', rows: changes.length, apply }
  }
}

/** What is due to go of the subjects of passes, and of transcripts' prompts, replies and calls. It only reads. */
export async function* textExpiries(db: Store, rule: ExpiryRule): AsyncGenerator<TextExpiry> {
  yield* subjectExpiries(db, rule)
  yield* stepExpiries(db, rule)
}
