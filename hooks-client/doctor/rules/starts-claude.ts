import { search, sourceName } from '../code-search'
import { codeRule } from '../rule'

const HEADLESS_CLAUDE =
  /(?:^|[;&|(]|\bnohup|\bthen)[ \t]{0,40}claude (?:[^\n]{0,200} )?(?:-p|--print)\b|["']claude["'],\s*\[?\s*["'](?:-p|--print)["']/gm
/** Flags that keep hooks out of the child, or a variable by which the gate knows that it is in one. */
const PRECAUTION = /--bare|disableAllHooks|--setting-sources|\bexport [A-Z_]+=(?:1|true)\b|\benv\s*[=:]/
const IN_EVERY_SESSION = ['SessionStart', 'SessionEnd', 'UserPromptSubmit', 'Stop']

export const startsClaude = codeRule('starts-claude', ({ sources, text }, event) => {
  const sighting = PRECAUTION.test(text) ? undefined : search(sources, HEADLESS_CLAUDE)
  if (!sighting) return
  return {
    severity: IN_EVERY_SESSION.includes(event) ? 'warning' : 'note',
    message: `${sourceName(sighting.source.file)} starts Claude Code, whose own ${event} can start this gate again, without end.`,
    fix: `Pass --settings '{"disableAllHooks":true}' to the child.`,
    at: sighting.at,
  }
})
