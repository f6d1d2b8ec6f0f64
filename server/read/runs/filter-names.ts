import { uniq } from 'es-toolkit'
import { AGENT_NAMES } from '@/core/vocabulary'
import type { Store } from '@/server/store/database/database'
import { allGates } from '@/server/store/gates'
import { allAgents, allPersonas, allRepos } from './places'

export type FilterNames = Record<'gate' | 'repo' | 'persona' | 'agent', string[]>

/** Every name that a filter could mean, so that a client can tell a slip from an empty result. */
export async function filterNames(db: Store): Promise<FilterNames> {
  const repos = await allRepos(db)
  return {
    gate: uniq((await allGates(db)).map(({ name }) => name)),
    repo: repos.map(({ name }) => name),
    persona: uniq([...(await allPersonas(db)), ...repos.flatMap(({ persona }) => persona ?? [])]),
    agent: uniq([...AGENT_NAMES, ...(await allAgents(db))]),
  }
}
