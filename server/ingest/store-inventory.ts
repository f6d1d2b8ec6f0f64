import { safeText } from '@/core/masking/sanitize-value'
import { unwrapCommand } from '@/core/shell/wrapped-command'
import type { Inventory, WiredHandler } from '@/core/wire/inventory'
import { DAY_MS } from '@/domain/days'
import { datedRemarks, type StoredRemark } from '@/domain/inventory/wiring'
import type { Database, Store } from '@/server/store/database/database'
import { shortHash } from '@/server/store/short-hash'
import { repoForgottenUntil, withoutForgottenText } from './forget/admit'
import { recordClone } from './link/clones'
import { resolveHandlers } from './link/handlers'
import { findRepos, resolveRepos } from './link/repos'
import { resolveVersions } from './link/version-aliases'
import { repoKeyOf } from './prepare/prepare-run'
import { endTrials } from './store-modes'

/** A machine that has been quiet this long while another reports the same repo is taken to be retired. */
const RETIRED_AFTER_MS = 7 * DAY_MS

interface Site {
  repoId: number
  machine: string
}

/** Records what is wired now, and keeps what was wired before with the time at which it went. */
export async function storeInventory(db: Database, sent: Inventory): Promise<{ changed: boolean }> {
  const inventory = await withoutForgottenText(db, masked(sent))
  const { machine, scannedAt, state } = inventory
  const key = repoKeyOf(inventory.repo)
  const digest = shortHash(JSON.stringify({ ...inventory, scannedAt: 0 }))
  const isNews = async (store: Store): Promise<boolean> => {
    const known = (await findRepos(store, [key])).get(key)
    const last = known && (await store.prisma.scan.findFirst({ where: { repoId: known, machine } }))
    // A forgotten repo comes back with new work in it, and not because it is still on the disk.
    if (!known && (await repoForgottenUntil(store, key))) return false
    if (!last) return state !== 'gone'
    return scannedAt >= last.scannedAt && (digest !== last.digest || scannedAt - last.scannedAt > DAY_MS)
  }
  if (!(await isNews(db))) return { changed: false }

  return db.write(async (tx) => {
    if (!(await isNews(tx))) return { changed: false }
    const repoId = (await resolveRepos(tx, [key])).get(key) as number
    const site = { repoId, machine }
    const scans = await tx.prisma.scan.findMany({ where: { repoId } })
    for (const scan of scans) {
      const isOver = scan.machine === machine ? state === 'gone' : scannedAt - scan.scannedAt > RETIRED_AFTER_MS
      if (isOver) await forget(tx, { repoId, machine: scan.machine }, scannedAt)
    }
    if (state !== 'gone') await storeScan(tx, site, inventory, digest)
    await recordClone(tx, { ...site, path: key, remote: inventory.remote ?? '' })
    return { changed: true }
  })
}

async function storeScan(tx: Store, site: Site, inventory: Inventory, digest: string): Promise<void> {
  const { scannedAt, state, persona } = inventory
  const ids = await resolveHandlers(tx, inventory.handlers)
  const handlers = inventory.handlers.map((handler, i) => ({ ...handler, handlerId: ids[i]?.id as number }))
  await resolveVersions(tx, handlers)
  const last = (await tx.prisma.scan.findFirst({ where: site })) ?? undefined
  await rewire(tx, site, handlers, scannedAt, !last)
  const remarks: StoredRemark[] = [
    ...inventory.remarks.map((remark) => ({ ...remark, handlerId: null })),
    ...handlers.flatMap(({ remarks, handlerId }) => remarks.map((remark) => ({ ...remark, handlerId }))),
  ]
  const scan = { state, persona, digest, remarks: JSON.stringify(datedRemarks(remarks, scannedAt, last)), scannedAt }
  await tx.prisma.scan.upsert({
    where: { repoId_machine: site },
    create: { ...site, ...scan, firstAt: scannedAt },
    update: scan,
  })
}

function masked(inventory: Inventory): Inventory {
  const text = JSON.stringify(inventory, (field, value) => {
    if (typeof value !== 'string') return value
    return safeText(field === 'command' ? (unwrapCommand(value) ?? value) : value)
  })
  return JSON.parse(text)
}

async function forget(tx: Store, site: Site, at: number): Promise<void> {
  await endTrials(tx, site, at)
  await tx.prisma.scan.deleteMany({ where: site })
  await tx.prisma.wiring.deleteMany({ where: site })
}

type Identity = Pick<WiredHandler, 'matcher' | 'condition'> & { handlerId: number; agents: string; source: string }

function identityOf({ handlerId, agents, source, matcher, condition }: Identity): string {
  return JSON.stringify([handlerId, agents.split(' ')[0], source, matcher, condition])
}

async function rewire(
  tx: Store,
  site: Site,
  handlers: (WiredHandler & { handlerId: number })[],
  at: number,
  isFirstScan: boolean,
): Promise<void> {
  const open = new Map(
    (await tx.prisma.wiring.findMany({ where: { ...site, until: null } })).map((row) => [identityOf(row), row]),
  )
  const wired = handlers.map((handler) => ({ ...handler, agents: handler.agents.join(' ') }))
  for (const [identity, handler] of new Map(wired.map((handler) => [identityOf(handler), handler]))) {
    const { event, command, remarks, modifiedAt, codeHash, ...columns } = handler
    const row = open.get(identity)
    open.delete(identity)
    if (row) {
      const writtenAt = modifiedAt !== null && modifiedAt > row.changedAt ? modifiedAt : at
      const changedAt = row.version === handler.version ? row.changedAt : writtenAt
      await tx.prisma.wiring.update({ where: { id: row.id }, data: { ...columns, changedAt } })
    } else {
      const changedAt = (isFirstScan && modifiedAt) || at
      await tx.prisma.wiring.create({ data: { ...site, ...columns, changedAt, since: at } })
    }
  }
  for (const { id } of open.values()) await tx.prisma.wiring.update({ where: { id }, data: { until: at } })
}
