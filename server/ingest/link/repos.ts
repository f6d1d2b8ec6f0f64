import type { Store } from '@/server/store/database/database'
import { lookUp } from '@/server/store/database/expressions'

/** The folder's name, with as many of its parents as it takes to tell it from other repos. */
function* namesFor(key: string): Generator<string, never> {
  const folders = key.split(/[\\/]/).filter(Boolean)
  if (/^([\\/]|\w:)/.test(key))
    for (let depth = 1; depth <= folders.length; depth++) yield folders.slice(-depth).join('/')
  yield key
  for (let copy = 2; ; copy++) yield `${key} (${copy})`
}

/** Finds or creates repos by key: the path of the main worktree, or a plain name. */
export async function resolveRepos(tx: Store, keys: Iterable<string>): Promise<Map<string, number>> {
  const wanted = [...new Set(keys)]
  const found = await lookUp(tx, 'Repo', 'key', wanted, 'id')
  const ids = new Map(found.map(({ key, id }) => [key, id]))
  for (const key of wanted.filter((key) => !ids.has(key))) {
    for (const name of namesFor(key)) {
      if (await tx.prisma.repo.findUnique({ where: { name } })) continue
      ids.set(key, (await tx.prisma.repo.create({ data: { key, name } })).id)
      break
    }
  }
  return ids
}
