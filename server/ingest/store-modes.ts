import { mapRecordTexts } from '@/core/masking/map-texts'
import { safeText } from '@/core/masking/sanitize-value'
import type { ModeReport } from '@/core/wire/modes'
import type { Database, Store } from '@/server/store/database/database'
import { repoForgottenUntil, withoutForgottenText } from './forget/admit'
import { resolveHandlers } from './link/handlers'
import { findRepos, resolveRepos } from './link/repos'
import { repoKeyOf } from './prepare/prepare-run'

async function storeRepo(tx: Store, machine: string, sent: ModeReport['repos'][number]): Promise<void> {
  const key = repoKeyOf(sent.repo)
  const forgottenUntil = await repoForgottenUntil(tx, key)
  if (forgottenUntil && !(await findRepos(tx, [key])).has(key)) return
  // A repo that has come back with new work leaves its past behind.
  const periods = sent.periods.filter(({ until }) => until === null || until > (forgottenUntil ?? 0))
  const site = { repoId: (await resolveRepos(tx, [key])).get(key) as number, machine }
  const refs = periods.map(({ event, command, gate }) => ({ event, command, declaredName: gate ?? '' }))
  const handlers = await resolveHandlers(tx, refs)
  const stored = await tx.prisma.modePeriod.findMany({ where: site })
  for (const [i, { mode, since, until, by, ending }] of periods.entries()) {
    const handlerId = handlers[i]?.id as number
    const known = stored.find((row) => row.handlerId === handlerId && row.mode === mode && row.since === since)
    if (!known) {
      stored.push(await tx.prisma.modePeriod.create({ data: { ...site, handlerId, mode, since, until, by, ending } }))
    } else if (ending && !known.ending) {
      await tx.prisma.modePeriod.update({ where: { id: known.id }, data: { until, ending } })
    }
  }
}

/** A period only begins and ends, so reports may come twice and in any order. */
export async function storeModes(db: Database, sent: ModeReport): Promise<void> {
  const masked = mapRecordTexts(sent, safeText)
  const { machine, repos } = await withoutForgottenText(db, masked)
  await db.write(async (tx) => {
    for (const repo of repos) await storeRepo(tx, machine, repo)
  })
}

/** For a machine that no longer has a repo, and so will never say that its trials are over. */
export async function endTrials(tx: Store, site: { repoId: number; machine: string }, at: number): Promise<void> {
  await tx.prisma.modePeriod.updateMany({ where: { ...site, until: null }, data: { until: at, ending: 'edited' } })
}
