import { posix } from 'node:path'
import { uniqBy } from 'es-toolkit'
import { agent } from '@/core/agents'
import { invocations } from '@/core/shell/invocations'
import { DEFAULT_AGENT } from '@/core/vocabulary'
import type { GateCopy } from '@/domain/flags/fix-steps'
import type { Flag } from '@/domain/flags/flag'
import { type Deployment, deployedAt } from '@/domain/gates/deployments'
import type { Store } from '@/server/store/database/database'
import { handlersOf } from '@/server/store/gates'
import { allRepos } from '../runs/places'

/** A run names the script that it ran, which may be a worktree's. The fix belongs in the repo's own folder. */
function inMainCheckout(script: string, command: string, dir: string | null): string {
  const made = agent.splitWorktree(script)
  if (made) return posix.join(made.owner, made.within)
  if (!dir || script.startsWith(`${dir}/`)) return script
  const fromRoot = invocations(command)
    .map(({ target }) => target.text.replace(/^(?:\$\{?\w+_PROJECT_DIR\b[^/]*|\.)\//, ''))
    .find((path) => /^[^/~$]/.test(path) && script.endsWith(`/${path}`))
  return fromRoot ? posix.join(dir, fromRoot) : script
}

/** Where a flagged gate lives now, the repos of the flag's examples first. Settings know best; runs tell the rest. */
export async function gateCopies(db: Store, flag: Flag, deployments: Deployment[]): Promise<GateCopy[]> {
  const handlers = new Map((await handlersOf(db, flag.gateId)).map((handler) => [handler.id, handler]))
  const dirs = new Map((await allRepos(db)).map(({ name, key }) => [name, key.startsWith('/') ? key : null]))
  const wirings = await db.sql
    .selectFrom('Wiring')
    .innerJoin('Handler as h', 'h.id', 'Wiring.handlerId')
    .innerJoin('Repo as p', 'p.id', 'Wiring.repoId')
    .select(['handlerId', 'p.name as repo', 'script', 'agents', 'source'])
    .where('h.gateId', '=', flag.gateId)
    .where('until', 'is', null)
    .orderBy('p.name')
    .execute()
  const onTrial = await db.prisma.modePeriod.findMany({ where: { mode: 'candidate', until: null } })
  for (const { handlerId } of onTrial) handlers.delete(handlerId)
  const current = deployedAt(deployments)
  const ran = (current.length + wirings.length > 0 ? current : deployments)
    .toSorted((a, b) => b.lastAt - a.lastAt)
    .filter(({ repo }) => !wirings.some((wiring) => wiring.repo === repo))
  const copies = [...wirings, ...ran].flatMap((found): GateCopy[] => {
    const { command, name } = handlers.get(found.handlerId) ?? {}
    if (command === undefined || name === undefined) return []
    const { repo, script } = found
    const dir = dirs.get(repo) ?? null
    const place = { repo, dir, command, name }
    if (!('agents' in found))
      return [{ ...place, agent: DEFAULT_AGENT, source: null, script: script && inMainCheckout(script, command, dir) }]
    // A scan gives a path from the repo's root, or from the home.
    const whole = script && dir && /^[^/~]/.test(script) ? posix.join(dir, script) : script
    return [{ ...place, agent: found.agents.split(' ')[0] ?? DEFAULT_AGENT, source: found.source, script: whole }]
  })
  const rank = ({ repo, script }: GateCopy): number => (flag.repos.includes(repo) ? 0 : 2) + (script ? 0 : 1)
  return uniqBy(
    copies.sort((a, b) => rank(a) - rank(b)),
    ({ script, command }) => script ?? command,
  )
}
