import { agent } from '@/core/agents'
import type { Store } from '../database/database'
import type { Condition } from '../database/expressions'
import { withInputs } from '../inputs/load-inputs'

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : []
}

/** For each run `r`, all that a search reads: what was tried, whole, and what the gate said. In lower case. */
export async function searchedTexts(db: Store, runs: Condition): Promise<{ runSeq: number; text: string }[]> {
  const rows = await db.sql
    .selectFrom('Run as r')
    .select(['seq', 'subject', 'reason', 'stdout', 'stderr', 'packId', 'packLine'])
    .where(runs)
    // FTS5 starts a new segment at each row that is out of order.
    .orderBy('seq')
    .execute()
  return (await withInputs(db, rows)).map(({ seq, subject, reason, stdout, stderr, input }) => {
    const tried = input ? [agent.subjectOf(input), ...textsIn(agent.readInput(input).toolInput)] : [subject]
    // An answer in JSON has its text in the reason, and its field names would match every run.
    const said = [reason ?? '', stderr.trim(), /^\s*\{/.test(stdout) ? '' : stdout.trim()]
    return { runSeq: seq, text: [...new Set([...tried, ...said])].join('\n').toLowerCase() }
  })
}
