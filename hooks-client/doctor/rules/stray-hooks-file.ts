import { join } from 'node:path'
import { CLAUDE_DIR, PLUGIN_DIR, SCRIPTS_DIR } from '@/core/agents/claude-code/paths'
import { statOrNull } from '../../files/read-file'
import { projectRule } from '../rule'

export const strayHooksFile = projectRule('stray-hooks-file', ({ project: { dir, files }, reader }) => {
  // A plugin's own repo may keep its hooks anywhere that its manifest says.
  if (!dir || [dir, join(dir, CLAUDE_DIR)].some((root) => statOrNull(join(root, PLUGIN_DIR)))) return []
  const hasOwnHooks = files.some(({ source, handlers }) => /project|local/.test(source) && handlers.length > 0)
  return [`${CLAUDE_DIR}/hooks.json`, `${SCRIPTS_DIR}/hooks.json`]
    .filter((name) => /"command"/.test(reader.textOf(join(/* turbopackIgnore: true */ dir, name)) ?? ''))
    .map((name) => ({
      // Beside working settings it is more likely a leftover or a template.
      severity: hasOwnHooks ? 'note' : 'error',
      message: `Claude Code does not read ${name}, so a hook that is only there never runs.`,
      fix: 'Move its hooks under "hooks" in .claude/settings.json.',
      at: { file: join(dir, name), line: 1 },
    }))
})
