import { canRefuse, search, sourceName } from '../code-search'
import { codeRule } from '../rule'

/** A refusal that is printed whole, under a key of the author's own. */
const INVENTED_REFUSAL =
  /(?:echo|printf|print\(json\.dumps\(|(?:log|stdout\.write)\(JSON\.stringify\()[ '"]*\{\s*(\\?["']?\w+\\?["']?\s*:\s*\\?["'](?:block|deny)(?:ed)?\\?["']|\\?["']?(?:block|deny)(?:ed)?\\?["']?\s*:\s*[tT]rue)/g
const HALTS = /\bcontinue\\?["']?\s*:\s*[fF]alse\b/g
/** Programs that print nothing of their own, once their output goes to a file. */
const ONLY_LOGS =
  /^(?:(?:cat|jq|echo|printf|date)\b[^\n;&]*>>? *["$~/\w.][^\n;&]*|(?:exit|set|mkdir|true)\b[^\n;&]*|#!.*|)$/

export const noEffect = codeRule('no-effect', (code, event) => {
  const { sources, calls, scripts } = code
  if (event === 'WorktreeCreate') {
    const own = scripts.length === 1 && calls.length === 1 ? sources.slice(1) : sources
    const lines = own.flatMap(({ text }) => text.split('\n'))
    if (lines.length === 0 || !lines.every((line) => line.length < 500 && ONLY_LOGS.test(line.trim()))) return
    return {
      message:
        'A WorktreeCreate hook must make the worktree and print its path. This one prints nothing, so every worktree fails.',
      fix: 'Make the worktree and print its path, or remove the hook.',
    }
  }
  if (event !== 'PreToolUse' || canRefuse(code)) return
  const invented = search(sources, INVENTED_REFUSAL, (found) => !found.includes('decision'))
  const sighting = invented ?? search(sources, HALTS)
  if (!sighting) return
  const fault = invented
    ? `${invented.found.replaceAll('\\', '')}, which Claude Code does not read: the call runs`
    : '"continue": false, which ends the turn only after the call has run'
  return {
    message: `${sourceName(sighting.source.file)} answers with ${fault}.`,
    fix: 'To stop the call, exit 2 with the reason on stderr.',
    at: sighting.at,
  }
})
