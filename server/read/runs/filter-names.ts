import { uniq } from 'es-toolkit'
import type { Store } from '@/server/store/database/database'
import { allGates } from '@/server/store/gates'
import { knownNames } from './places'

export type FilterNames = Record<'gate' | 'repo' | 'persona' | 'agent', string[]>

/** Every name that a filter could mean, so that a client can tell a slip from an empty result. */
export async function filterNames(db: Store): Promise<FilterNames> {
  return {
    gate: uniq((await allGates(db)).map(({ name }) => name)),
    repo: await knownNames(db, 'repo'),
    persona: await knownNames(db, 'persona'),
    agent: await knownNames(db, 'agent'),
  }
}
