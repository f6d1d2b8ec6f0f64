import { attempt } from 'es-toolkit'
import { appendLines } from '../files/append-lines'
import { statePath } from '../files/home'
import { parseJsonLines } from '../files/json'
import { statOrNull } from '../files/read-file'
import { readText } from '../files/shared-files'

/** What the disk will no longer tell later on. */
interface Memory {
  /** The real path of each listed folder that has been seen. */
  targets: Map<string, string>
  /** The repo of each private worktree that has been seen. */
  repos: Map<string, string>
  /** When each session first touched a private folder from outside. */
  touches: Map<string, number>
}
type Fact = { listed: string; target: string } | { folder: string; repo: string } | { session: string; at: number }

// One fact a line, only ever appended to, so that two processes cannot lose each other's additions.
const memoryPath = (): string => statePath('privacy-seen.jsonl')

let cached: (Memory & { stamp: string }) | undefined

/** Says whether the fact was news. */
function learn({ targets, repos, touches }: Memory, fact: Fact): boolean {
  const note = <Value>(map: Map<string, Value>, key: string, value: Value): boolean => {
    const isNews = map.get(key) !== value
    map.set(key, value)
    return isNews
  }
  if ('listed' in fact) return note(targets, fact.listed, fact.target)
  if ('folder' in fact) return note(repos, fact.folder, fact.repo)
  return note(touches, fact.session, Math.min(fact.at, touches.get(fact.session) ?? Infinity))
}

export function recall(): Memory {
  const stamp = [memoryPath(), statOrNull(memoryPath())?.size].join()
  if (cached?.stamp === stamp) return cached
  cached = { stamp, targets: new Map(), repos: new Map(), touches: new Map() }
  for (const fact of parseJsonLines(readText(memoryPath()))) learn(cached, Object(fact))
  return cached
}

export function remember(fact: Fact): void {
  // On a full disk this process still knows, and shipping is what makes room.
  if (learn(recall(), fact)) attempt(() => appendLines(memoryPath(), [fact]))
}
