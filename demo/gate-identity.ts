import { hash } from 'node:crypto'
import { pluginCommand } from '@/core/shell/plugin-command'
import type { DemoGate, RepoName } from './studio'

export function gateCommand({ file, plugin }: DemoGate): string {
  if (plugin) return pluginCommand(plugin, `"\${CLAUDE_PLUGIN_ROOT}"/hooks/${file}`)
  return `"$CLAUDE_PROJECT_DIR"/.claude/hooks/${file}`
}

/** The folder of a plugin's current release. */
export function pluginFolder({ plugin, changed = [] }: DemoGate): string {
  return `~/.claude/plugins/cache/studio/${plugin}/1.${changed.length}.0`
}

/** The version that was current so many days ago. */
export function gateVersion({ file, changed = [], scriptOn }: DemoGate, daysAgo = 0, repo?: RepoName): string {
  const text = repo && scriptOn?.(repo, daysAgo)
  return hash('sha256', text ?? `${file} ${changed.filter((day) => day >= daysAgo).length}`).slice(0, 12)
}
