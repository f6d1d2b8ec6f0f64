import { agent } from '@/core/agents'
import type { SentEntry, SentFiring, SentThread } from '@/core/wire/transcript'
import type { Random } from './random'
import { type Moment, type PlayedSession, repoPath } from './studio'

/** Each request repeats the conversation so far, most of it from the cache. */
function tokenCounter(random: Random) {
  let context = random.between(14_000, 19_000)
  return () => {
    const added = random.around(700)
    context += added
    return { input: random.between(2, 9), cacheRead: context - added, cacheWrite: added, output: random.around(220) }
  }
}

function entryOf({ at, input, blocked, declined }: Moment, id: string): SentEntry | null {
  const step = { id, at, promptId: agent.readInput(input).promptId ?? undefined }
  switch (input.hook_event_name) {
    case 'SessionStart':
      return { ...step, kind: 'start' }
    case 'UserPromptSubmit':
      return { ...step, kind: 'prompt', text: String(input.prompt) }
    case 'Stop':
      return { ...step, kind: 'reply', text: String(input.last_assistant_message) }
    case 'PreToolUse': {
      const call = {
        id: String(input.tool_use_id),
        tool: String(input.tool_name),
        input: input.tool_input as SentEntry['input'],
      }
      return { ...step, ...call, kind: 'call', outcome: blocked ? 'blocked' : declined ? 'refused' : 'ok' }
    }
    default:
      return null
  }
}

/** Says that wrapped gates were due to run, and lists them among the thread's handlers. */
function missedFiring({ at, input, missed }: Moment, { id }: SentEntry, thread: SentThread): SentFiring {
  const event = input.hook_event_name
  const known = thread.handlers ?? []
  thread.handlers = [...known, ...missed.map((command) => ({ event, command }))]
  return { event, from: at, until: at, callId: id, due: missed.map((_, i) => known.length + i) }
}

/** What the importer would send for a session whose gates are all wrapped. */
export function threadsOf(session: PlayedSession, random: Random): SentThread[] {
  const { id, persona, moments } = session
  const model = (moments[0] && agent.readInput(moments[0].input).model) ?? undefined
  const threads = new Map<string | null, SentThread>()
  const nextTokens = tokenCounter(random)
  for (const [index, moment] of moments.entries()) {
    const entry = entryOf(moment, `${id}:${index}`)
    if (!entry) continue
    const { agentId, agentType } = agent.readInput(moment.input)
    const thread = threads.get(agentId) ?? {
      session: id,
      agentId: agentId ?? undefined,
      agentType: agentType ?? undefined,
      repo: repoPath(session.repo),
      persona,
      entrypoint: 'cli',
      entries: [],
    }
    threads.set(agentId, thread)
    if (moment.missed.length > 0) entry.firings = [missedFiring(moment, entry, thread)]
    thread.entries.push(
      entry.kind === 'call' || entry.kind === 'reply' ? { ...entry, model, tokens: nextTokens() } : entry,
    )
  }
  return [...threads.values()]
}
