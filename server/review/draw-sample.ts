import sql from 'sql-template-tag'
import { dayOf } from '@/domain/days'
import { type Params, parseRunFilter } from '@/domain/filter'
import { sumBy } from '@/domain/group-by'
import { rangeParams } from '@/domain/links'
import { listOf } from '../database/bulk'
import type { Database, Store } from '../database/database'
import { changeFires, enrolFires } from './fires'
import { fireSeqs } from './pick-fires'
import { poolsOf, readPools } from './pools'

/** The latest sample of this filter, if it holds exactly these fires. */
async function sameSample(db: Store, filter: string, seqs: number[]): Promise<number | undefined> {
  const latest = await db.prisma.sample.findFirst({ where: { filter }, orderBy: { id: 'desc' } })
  if (!latest) return
  const pools = listOf(db, await poolsOf(db, latest.id))
  const counts = await db.rows<{ wanted: number; fires: number }>(sql`
    SELECT CASE WHEN "runSeq" IN ${listOf(db, seqs)} THEN 1 ELSE 0 END AS "wanted", COUNT(*) AS "fires"
    FROM "Fire" WHERE "poolId" IN ${pools} GROUP BY 1`)
  const isSame = counts.every(({ wanted }) => wanted) && sumBy(counts, ({ fires }) => fires) === seqs.length
  return isSame ? latest.id : undefined
}

/** Moves each fire from its pool to a new one that this sample covers too. */
async function cover(tx: Store, sampleId: number, seqs: number[]): Promise<void> {
  const poolWith = async (samples: number[]): Promise<number> =>
    (await tx.prisma.pool.create({ data: { samples: JSON.stringify([...samples, sampleId]) } })).id
  await changeFires(tx, seqs, async (these) => {
    const held = await tx.rows<{ poolId: number }>(sql`SELECT DISTINCT "poolId" FROM "Fire" WHERE ${these}`)
    const earlier = await readPools(
      tx,
      held.map(({ poolId }) => poolId),
    )
    const fresh = await poolWith([])
    let successor = sql`WHEN 0 THEN CAST(${fresh} AS INTEGER)`
    for (const { id, samples } of earlier) successor = sql`${successor} WHEN ${id} THEN ${await poolWith(samples)}`
    await tx.execute(sql`UPDATE "Fire" SET "poolId" = CASE "poolId" ${successor} END WHERE ${these}`)
    await enrolFires(tx, seqs, fresh)
  })
  await tx.execute(sql`DELETE FROM "FireCount" WHERE "fires" = 0`)
  await tx.execute(sql`DELETE FROM "Pool" WHERE NOT EXISTS (SELECT 1 FROM "Fire" WHERE "poolId" = "Pool"."id")`)
}

/** Draws a sample over the fires that match now, and gives its id. Fires that arrive later are outside it. */
export async function drawSample(db: Database, params: Params, now: number): Promise<number> {
  const filter = parseRunFilter(params, dayOf(now, db.zone))
  const spelled = JSON.stringify(Object.fromEntries(Object.entries({ ...params, ...rangeParams(filter) }).sort()))
  return (
    (await sameSample(db, spelled, await fireSeqs(db, filter))) ??
    db.write(async (tx) => {
      const { id } = await tx.prisma.sample.create({ data: { filter: spelled, drawnAt: now } })
      await cover(tx, id, await fireSeqs(tx, filter))
      return id
    })
  )
}
