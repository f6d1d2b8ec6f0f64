import { isShellSource, search, sourceName } from '../code-search'
import { codeRule } from '../rule'

const ECHO_THEN_EXIT_2 = /\becho [^\n>|]{1,300}?(?:;|&&|\n)\s{0,40}exit 2\b/g

export const reasonOnStdout = codeRule('reason-on-stdout', ({ sources, text }) => {
  if (/>&2|stderr|\breason\b|Reason\b/.test(text)) return
  const sighting = search(sources.filter(isShellSource), ECHO_THEN_EXIT_2)
  if (!sighting) return
  return {
    message: `${sourceName(sighting.source.file)} prints its reason on stdout and exits 2. Only stderr reaches the agent, so it retries blind.`,
    fix: 'Add >&2 to the echo.',
    at: sighting.at,
  }
})
