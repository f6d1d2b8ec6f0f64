import { uniqBy } from 'es-toolkit'
import type { Store } from '@/server/store/database/database'
import { lookUp, subquery } from '@/server/store/database/expressions'

export const STORED_VERSIONS = subquery('Version')
  .select('hash')
  .union([subquery('Wiring').select('version as hash'), subquery('GateTest').select('version as hash')])

/** A version that has a history stays itself, though another has the same code. */
async function addAlias(tx: Store, hash: string, codeHash: string): Promise<string> {
  const stored = tx.sql.selectFrom(STORED_VERSIONS.as('stored')).selectAll().where('hash', '=', hash)
  const same = await tx.prisma.versionAlias.findFirst({ where: { codeHash }, orderBy: { version: 'asc' } })
  const version = same && !(await stored.executeTakeFirst()) ? same.version : hash
  await tx.prisma.versionAlias.create({ data: { hash, codeHash, version } })
  return version
}

/** Changes the `version` of each to that of the same script, if it was first seen at another path. */
export async function resolveVersions(
  tx: Store,
  sent: readonly { version: string; codeHash?: string }[],
): Promise<void> {
  const coded = sent.filter(({ version, codeHash }) => version && codeHash)
  if (coded.length === 0) return
  const distinct = uniqBy(coded, ({ version }) => version)
  const known = await aliasesOf(tx, distinct)
  for (const { version, codeHash = '' } of distinct)
    if (!known.has(version)) known.set(version, await addAlias(tx, version, codeHash))
  for (const each of coded) each.version = known.get(each.version) as string
}

/** What these versions are stored as, where that has been settled. */
export async function aliasesOf(db: Store, sent: readonly { version: string }[]): Promise<Map<string, string>> {
  const hashes = sent.map(({ version }) => version)
  return new Map((await lookUp(db, 'VersionAlias', 'hash', hashes, 'version')).map((row) => [row.hash, row.version]))
}
