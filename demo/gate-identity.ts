import { hash } from 'node:crypto'
import type { DemoGate, RepoName } from './studio'

export function gateCommand({ file }: DemoGate): string {
  return `"$CLAUDE_PROJECT_DIR"/.claude/hooks/${file}`
}

/** The version that was current so many days ago. */
export function gateVersion({ file, changed = [], scriptOn }: DemoGate, daysAgo = 0, repo?: RepoName): string {
  const text = repo && scriptOn?.(repo, daysAgo)
  return hash('sha256', text ?? `${file} ${changed.filter((day) => day >= daysAgo).length}`).slice(0, 12)
}
