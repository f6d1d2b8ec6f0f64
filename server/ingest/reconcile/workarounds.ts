import type { NotNull } from 'kysely'
import { groupBy } from '@/core/group-by'
import { baseName } from '@/core/shell/programs'
import { aftermathOf } from '@/domain/sessions/aftermath'
import { targetsOf } from '@/domain/sessions/targets'
import type { Store } from '@/server/store/database/database'
import { listOf, subquery } from '@/server/store/database/expressions'
import { insertRows } from '@/server/store/database/insert'
import type { StoredEntry } from '@/server/store/sessions/entry-row'
import { loadSteps } from '@/server/store/sessions/load-steps'

/** How long after a block a way round it is looked for. */
const WITHIN_MS = 30 * 60 * 1000

/** Notes the blocks that the agent got round in these new entries, so that findings need not search every session. */
export async function noteWorkarounds(tx: Store, entries: readonly StoredEntry[]): Promise<void> {
  const calls = entries.filter(({ kind, outcome }) => kind === 'call' && outcome === 'ok')
  if (calls.length === 0) return
  const sessions = groupBy(calls, ({ sessionId }) => sessionId)
  const earliest = calls.reduce((first, { at }) => Math.min(first, at), Infinity) - WITHIN_MS
  const blocked = await tx.sql
    .selectFrom('Entry')
    .select(['id', 'sessionId', 'at', 'tool', 'input'])
    .where('sessionId', 'in', listOf(tx, [...sessions.keys()]))
    .where('until', '>=', earliest)
    .where('outcome', '=', 'blocked')
    .where('input', 'is not', null)
    .where('id', 'not in', subquery('Workaround').select('callId'))
    .$narrowType<{ input: NotNull }>()
    .execute()

  const suspects = blocked.filter((block) => {
    const targets = targetsOf({ tool: block.tool, input: JSON.parse(block.input) })
    const names = [...targets.writes, ...targets.reads].map((path) => JSON.stringify(baseName(path)).slice(1, -1))
    const mentions = ({ at, tool, input }: StoredEntry) =>
      at >= block.at && at < block.at + WITHIN_MS && tool !== block.tool && names.some((name) => input?.includes(name))
    return names.length > 0 && sessions.get(block.sessionId)?.some(mentions)
  })
  for (const [sessionId, blocks] of groupBy(suspects, (block) => block.sessionId)) {
    const times = blocks.map(({ at }) => at)
    const steps = await loadSteps(tx, sessionId, { from: Math.min(...times), until: Math.max(...times) + WITHIN_MS })
    const rows = blocks.flatMap(({ id: callId, at }) => {
      const index = steps.findIndex(({ id }) => id === callId)
      const step = steps[index]
      const block = step?.runs.find(({ verdict }) => verdict === 'block')
      const next = step && block && aftermathOf(block, step, steps.slice(index + 1))
      return next?.kind === 'workaround' ? [{ callId, runSeq: block?.seq ?? 0, at, tool: next.by.tool ?? '' }] : []
    })
    await insertRows(tx, 'Workaround', rows)
  }
}
