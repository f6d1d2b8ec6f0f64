import { statOrNull } from '../../settings/read-file'
import { linkedWorktrees } from '../git-index'
import type { Rule } from '../rule'

export const worktreeDiffers: Rule = {
  kind: 'worktree-differs',
  check: ({ project: { dir, handlers }, scanner }) => {
    const worktrees = (dir ? linkedWorktrees(dir) : []).filter(statOrNull)
    return worktrees.flatMap((worktree) => {
      const there = new Set(scanner.project(worktree).handlers.map(({ event, command }) => `${event} ${command}`))
      return handlers
        .filter(({ source, event, command }) => source === 'project' && !there.has(`${event} ${command}`))
        .map((handler) => ({
          severity: 'warning' as const,
          message: `The worktree ${worktree} lacks this gate, so a session that starts there goes without it.`,
          fix: 'Commit .claude/settings.json, and bring that branch up to date.',
          handler,
        }))
    })
  },
}
