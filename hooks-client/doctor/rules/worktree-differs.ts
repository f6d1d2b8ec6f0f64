import { join } from 'node:path'
import { CLAUDE_DIR, SETTINGS_FILE } from '@/core/agents/claude-code/paths'
import { statOrNull } from '../../files/read-file'
import { linkedWorktrees } from '../../repos/worktrees'
import { projectRule } from '../rule'

export const worktreeDiffers = projectRule('worktree-differs', ({ project: { dir, handlers }, scanner }) => {
  const worktrees = (dir ? linkedWorktrees(dir) : []).filter(statOrNull)
  return worktrees.flatMap((worktree) => {
    const there = new Set(scanner.project(worktree).handlers.map(({ event, command }) => `${event} ${command}`))
    return handlers
      .filter(({ source, event, command }) => source === 'project' && !there.has(`${event} ${command}`))
      .map((handler) => ({
        message: 'A worktree lacks a gate that the main checkout has, so a session that starts there goes without it.',
        fix: 'Commit .claude/settings.json, and bring that branch up to date.',
        at: { file: join(worktree, CLAUDE_DIR, SETTINGS_FILE), line: 1 },
        handler,
      }))
  })
})
