import { uniq, without } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import type { Store } from '@/server/store/database/database'
import { allRepos, type Repo } from '../runs/places'

/** Each repo, with the paths at which other machines keep it. */
export async function reposWithPaths(db: Store): Promise<(Repo & { otherPaths: string[] })[]> {
  const clones = groupBy(await db.prisma.clone.findMany(), ({ repoId }) => repoId)
  return (await allRepos(db)).map((repo) => {
    const paths = (clones.get(repo.id) ?? []).map(({ path }) => path)
    return { ...repo, otherPaths: without(uniq(paths), repo.key) }
  })
}
