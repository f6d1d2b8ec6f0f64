import { groupBy } from '@/core/group-by'
import type { Handler, Project } from '../settings/hook-file'

export interface SeparatedCopy {
  handler: Handler
  /** The equal handler that is not being rewritten. */
  copy: Handler
}

/**
 * Claude Code and Gemini run equal commands once. These are the handlers among `changing` that must stay as they are, because
 * rewriting them would part them from an equal one. Holding one back holds back its twins in every other project.
 */
export function separatedCopies(
  projects: Project[],
  changing: ReadonlyMap<string, Handler>,
  idOf: (handler: Handler) => string,
): SeparatedCopy[] {
  const families = projects.flatMap(({ files }) => {
    const valid = files.flatMap(({ handlers }) => handlers.filter(({ invalid }) => !invalid))
    return [...groupBy(valid, ({ runKey }) => runKey).values()].filter((family) => family.length > 1)
  })
  const held = new Map<string, SeparatedCopy>()
  const isMoving = (handler: Handler) => changing.has(idOf(handler)) && !held.has(idOf(handler))
  for (let before = -1; before < held.size; ) {
    before = held.size
    for (const family of families) {
      const copy = family.find((handler) => !isMoving(handler))
      if (copy) for (const handler of family.filter(isMoving)) held.set(idOf(handler), { handler, copy })
    }
  }
  return [...held.values()]
}
