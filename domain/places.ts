import { agentLabel } from '@/core/vocabulary'

/** What every screen is narrowed and split by. */
export const PLACE_KINDS = ['repo', 'persona', 'agent'] as const
export type PlaceKind = (typeof PLACE_KINDS)[number]

export const PLACE_TITLES: Record<PlaceKind, string> = { repo: 'Repo', persona: 'Persona', agent: 'Agent' }

/** How the name of a place, or of anything else that runs are split by, reads on a screen. */
export function placeLabel(kind: string, name: string): string {
  return kind === 'agent' ? agentLabel(name) : name
}
