import type { SentPeriod } from '@/core/wire/modes'
import type { Store } from '@/server/store/database/database'
import { resolveHandlers } from './link/handlers'

/** A machine sends its latest periods each time. One that it no longer lists as open ended unseen, by `at`. */
export async function storeModes(
  tx: Store,
  site: { repoId: number; machine: string },
  periods: readonly SentPeriod[],
  at: number,
): Promise<void> {
  const handlers = await resolveHandlers(
    tx,
    periods.map(({ event, command, gate }) => ({ event, command, declaredName: gate ?? '' })),
  )
  const listed: number[] = []
  for (const [i, { mode, since, until, by, ending }] of periods.entries()) {
    const key = { ...site, handlerId: handlers[i]?.id as number, mode, since }
    const { id } = await tx.prisma.modePeriod.upsert({
      where: { repoId_machine_handlerId_mode_since: key },
      create: { ...key, until, by, ending },
      update: { until, by, ending },
    })
    listed.push(id)
  }
  await tx.prisma.modePeriod.updateMany({
    where: { ...site, id: { notIn: listed }, OR: [{ until: null }, { until: { gt: at } }] },
    data: { until: at, ending: 'edited' },
  })
}
