import { search, sourceName } from '../code-search'
import { codeRule } from '../rule'

// Not awk's `print > "/dev/stderr"`, which awk handles itself.
const OPENS_STREAM = /(?:[<>] ?|\b(?:cat|tee(?: -a)?) |\b(?:readFileSync|open)\(["'])(\/dev\/std(?:in|out|err))\b/g

export const opensStream = codeRule('opens-stream', ({ sources }) => {
  const sighting = search(sources, OPENS_STREAM)
  if (!sighting) return
  return {
    severity: process.platform === 'linux' ? 'warning' : 'note',
    message: `${sourceName(sighting.source.file)} opens ${sighting.found}. A hook's streams are sockets, and on Linux that fails.`,
    fix: 'Use the stream itself: plain cat, >&2, or readFileSync(0).',
    at: sighting.at,
  }
})
