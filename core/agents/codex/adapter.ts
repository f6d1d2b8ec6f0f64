import { matcherMatches } from '../claude-code/matcher'
import { defineAgent } from '../define-agent'
import { codexDialect } from './dialect'
import { answerFor, effectOf, read, whyLost } from './verdict'

/** Other names that a tool answers to in a matcher. */
const ALIASES = new Map([
  ['apply_patch', ['Edit', 'Write']],
  ['spawn_agent', ['Agent']],
])

export const codex = defineAgent(codexDialect, {
  shellTool: 'Bash',
  matches: (matcher, event, name) =>
    [name, ...(ALIASES.get(name) ?? [])].some((each) => matcherMatches(matcher, event, each)),
  timeoutSeconds: 600,
  read,
  effectOf,
  answerFor,
  whyLost,
  adviceOnNoReason: 'Give the refusal a `message`, or exit with 2 and write the reason to stderr.',
  whyCrashBlocks: 'A syntax error exits with 2, which blocks, and so does any failure under `onFailure: "block"`.',
  fieldNames: { keptGoing: 'stop_hook_active', projectDir: null },
})
