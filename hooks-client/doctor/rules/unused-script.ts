import { join, parse } from 'node:path'
import { SCRIPTS_DIR } from '@/core/agents/claude-code/paths'
import { SCRIPT_EXTENSION } from '@/core/shell/invocations'
import { listFolder } from '../../files/read-file'
import { projectRule } from '../rule'

const SUPPORT_FILE = /^[_.]|(?:^|[._-])(?:tests?|spec|lib|common|utils?|helpers?|example|template|install|config)[._-]/i

export const unusedScript = projectRule('unused-script', ({ project: { dir, files }, gates, reader }) => {
  if (!dir) return []
  const folder = join(dir, SCRIPTS_DIR)
  const mentions = [...files, ...gates.map(({ code }) => code)].map(({ text }) => text)
  return listFolder(folder)
    .filter(({ name }) => SCRIPT_EXTENSION.test(name) && !SUPPORT_FILE.test(name))
    .filter(({ name }) => !mentions.some((text) => text.includes(parse(name).name)))
    .filter(({ name }) => reader.textOf(join(folder, name)) !== null)
    .map(({ name }) => ({
      message: 'No hook names this script, and being in .claude/hooks does not make it run.',
      fix: 'Add it under "hooks" in .claude/settings.json, or delete it.',
      at: { file: join(folder, name), line: 1 },
    }))
})
