import { agent } from '@/core/agents'
import { claudeCode } from '@/core/agents/claude-code/adapter'
import { ownerOf } from '../agent-words'
import { canRefuse, search, sourceName } from '../code-search'
import { gateRule } from '../rule'

const GUARDING_EVENTS = claudeCode.eventsOf('before-tool', 'prompt', 'turn-end', 'subagent-end')
/** Not after words that report a failure of the gate itself. */
const EXIT_1 = /\b(?:exit|Exit)[ (]+1\b(?<!\b(?:[Mm]issing|not (?:found|set|installed)|command -v|catch)\b[^\n]{0,80})/g
const REFUSAL_THEN_EXIT_1 =
  /\b(?:block(?:ed|ing)|den(?:y|ied)|refus(?:ed|ing)|forbidden|never|not allowed)\b[^\n]{0,200}?(?:\n[^\n]{0,80}?)?\bexit[ (]+1\b/gi
const COMPUTED_EXIT = /\bexit +"?\$|\bexit\([A-Za-z_]/

export const exit1Block = gateRule('exit-1-block', ({ handler, code }) => {
  const { event, options } = handler
  if (!GUARDING_EVENTS.includes(agent.commonEvent(event)) || options.async || options.onFailure === 'block') return
  if (canRefuse(code) || COMPUTED_EXIT.test(code.text)) return
  // In a script, exit 1 is as often an honest failure, so it takes the words of a refusal too.
  const inline = agent.eventKind(event) === 'before-tool' && code.scripts.length === 0
  const exit = search(code.sources, inline ? EXIT_1 : REFUSAL_THEN_EXIT_1)
  if (!exit) return
  return {
    message: `${sourceName(exit.source.file)} refuses with exit 1, which ${ownerOf(handler)} takes for a failed hook: the action goes ahead.`,
    fix: 'Exit 2, with the reason on stderr.',
    at: exit.at,
  }
})
