import { basename } from 'node:path'
import { groupBy } from '@/core/group-by'
import type { Store } from '@/server/store/database/database'
import type { Row } from '@/server/store/database/tables'
import { joinRepos } from './join-repos'

type Clone = Row<'Clone'>

/**
 * The repo that other machines keep with this clone's remote, if one stands out. Two clones on one machine are never
 * one repo: their owner keeps them apart, often for two personas, and each has settings of its own.
 */
async function repoElsewhere(tx: Store, { repoId, path, remote }: Clone): Promise<number | undefined> {
  const clones = groupBy(await tx.prisma.clone.findMany({ where: { remote: { not: '' } } }), (each) => each.repoId)
  const hasOnlyThisRemote = (id: number): boolean => !!clones.get(id)?.every((each) => each.remote === remote)
  const repos = await tx.prisma.repo.findMany({
    where: { id: { in: [...clones.keys()].filter(hasOnlyThisRemote) } },
    include: { scans: { select: { machine: true } } },
  })
  const machinesOf = ({ id, scans }: (typeof repos)[number]): string[] =>
    [...scans, ...(clones.get(id) ?? [])].map(({ machine }) => machine)
  const own = repos.find(({ id }) => id === repoId)
  if (!own) return undefined
  const others = repos
    .filter((repo) => !machinesOf(repo).some((machine) => machinesOf(own).includes(machine)))
    .filter(({ persona }) => !persona || !own.persona || persona === own.persona)
  const likeliest = others.length > 1 ? others.filter(({ key }) => basename(key) === basename(path)) : others
  return likeliest.length === 1 ? likeliest[0]?.id : undefined
}

/** Notes where a machine keeps a repo, and makes it one with the same repo on other machines. The older keeps its name. */
export async function recordClone(tx: Store, clone: Clone): Promise<void> {
  const { path, machine, repoId, remote } = clone
  if (!remote) {
    await tx.prisma.clone.updateMany({ where: { path, machine }, data: { remote } })
    return
  }
  await tx.prisma.clone.upsert({ where: { path_machine: { path, machine } }, create: clone, update: clone })
  const other = await repoElsewhere(tx, clone)
  if (other !== undefined) await joinRepos(tx, Math.max(repoId, other), Math.min(repoId, other))
}
