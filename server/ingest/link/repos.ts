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

/** The ids of the repos that are known by these keys, as their own or as a clone's path. */
export async function findRepos(db: Store, keys: readonly string[]): Promise<Map<string, number>> {
  const ids = new Map((await lookUp(db, 'Repo', 'key', keys, 'id')).map(({ key, id }) => [key, id]))
  const others = keys.filter((key) => !ids.has(key))
  if (others.length > 0)
    for (const { path, repoId } of await lookUp(db, 'Clone', 'path', others, 'repoId')) ids.set(path, repoId)
  return ids
}

/** Finds or creates repos by key: the path of the main worktree, or a plain name. */
export async function resolveRepos(tx: Store, keys: Iterable<string>): Promise<Map<string, number>> {
  const wanted = [...new Set(keys)]
  const ids = await findRepos(tx, wanted)
  for (const key of wanted.filter((key) => !ids.has(key))) {
    for (const name of namesFor(key)) {
      if (await tx.prisma.repo.findUnique({ where: { name } })) continue
      ids.set(key, (await tx.prisma.repo.create({ data: { key, name } })).id)
      break
    }
  }
  return ids
}
