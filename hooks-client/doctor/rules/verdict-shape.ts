import { jsonFor } from '@/core/agents/claude-code/advice'
import { search, sourceName } from '../code-search'
import { codeRule } from '../rule'

/** Output written out whole, and so not a value that the gate goes on to reshape. */
const WRONG_DECISION =
  /(?:echo|printf|dumps\(|stringify\()[ '"]*\{\s*\\?["']?decision\\?["']?\s*:\s*\\?["'](deny|allow|ask)\b/g
const PERMISSION_DECISION = /\bpermissionDecision\b/g
const GIVEN_DECISION = /\bpermissionDecision\W{1,8}(deny|allow|ask)\b/g

export const verdictShape = codeRule('verdict-shape', ({ sources, text }, event) => {
  if ((event !== 'PreToolUse' && event !== 'PermissionRequest') || /\bexit[ (]+2\b/.test(text)) return
  const lacking = ['hookSpecificOutput', 'hookEventName'].find((key) => !text.includes(key))
  const sighting = lacking && (search(sources, WRONG_DECISION) ?? search(sources, PERMISSION_DECISION))
  if (!sighting) return
  const { found, source, at } = sighting
  const fault = found === 'permissionDecision' ? `permissionDecision without ${lacking}` : `"decision": "${found}"`
  const given = found === 'permissionDecision' ? search([source], GIVEN_DECISION)?.found : found
  const answer = jsonFor(event, given === 'allow' || given === 'ask' ? given : 'deny')
  return {
    message: `${sourceName(source.file)} answers with ${fault}, which Claude Code does not obey.`,
    fix: answer ? `Print ${answer}.` : 'To leave it to a person, print nothing.',
    at,
  }
})
