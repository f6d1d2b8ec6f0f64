import { hash } from 'node:crypto'
import type { DemoGate } from './studio'

export function gateCommand({ file }: DemoGate): string {
  return `"$CLAUDE_PROJECT_DIR"/.claude/hooks/${file}`
}

/** The version that was current so many days ago. */
export function gateVersion({ file, changed = [] }: DemoGate, daysAgo = 0): string {
  return hash('sha256', `${file} ${changed.filter((day) => day >= daysAgo).length}`).slice(0, 12)
}
