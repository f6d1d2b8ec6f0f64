import { join } from 'node:path'

/** Who is working: GATEWATCH_PERSONA, else the agent that the session was started as, else `first`. */
export function personaOf(input: { agent_id?: string; agent_type?: string }, first: string): string {
  return process.env.GATEWATCH_PERSONA || (input.agent_id ? undefined : input.agent_type) || first
}

export function inboxOf(folder: string, persona: string): string {
  return join(folder, 'inbox', persona.replace(/[/\\]|^\./g, '-'))
}

/** Whoever follows a persona round the team. Undefined for someone who is not on it. */
export function nextAfter(team: string[], persona: string): string | undefined {
  return team.includes(persona) ? team[(team.indexOf(persona) + 1) % team.length] : undefined
}
