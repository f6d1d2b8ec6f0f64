import { join, parse } from 'node:path'
import { CLAUDE_DIR, SCRIPTS_DIR } from '@/core/agents/claude-code/paths'
import { SCRIPT_EXTENSION } from '@/core/shell/invocations'
import { listFolder } from '../../files/read-file'
import { projectRule } from '../rule'

const SUPPORT_FILE = /^[_.]|(?:^|[._-])(?:tests?|spec|lib|common|utils?|helpers?|example|template|install|config)[._-]/i

export const unusedScript = projectRule('unused-script', ({ project: { dir }, gates, reader, scanner }) => {
  if (!dir) return []
  const folder = join(dir, SCRIPTS_DIR)
  if (listFolder(folder).length === 0) return []
  const files = scanner.projects(dir).flatMap((project) => project.files)
  const mentions = [...files, ...gates.map(({ code }) => code)].map(({ text }) => text)
  const unnamed = listFolder(folder)
    .filter(({ name }) => SCRIPT_EXTENSION.test(name) && !SUPPORT_FILE.test(name))
    .filter(({ name }) => !mentions.some((text) => text.includes(parse(name).name)))
    .filter(({ name }) => reader.textOf(join(folder, name)) !== null)
  const elsewhere = unnamed.length > 0 ? otherUsers(dir).map((file) => reader.textOf(file) ?? '') : []
  return unnamed
    .filter(({ name }) => !elsewhere.some((text) => text.includes(name)))
    .map(({ name }) => ({
      message: 'No hook names this script, and being in .claude/hooks does not make it run.',
      fix: 'Add it under "hooks" in .claude/settings.json, or delete it.',
      at: { file: join(folder, name), line: 1 },
    }))
})

/** The files from which the agent or a person may be told to run a script. */
function otherUsers(dir: string): string[] {
  const markdownIn = (folder: string, depth: number): string[] =>
    listFolder(folder).flatMap((entry) => {
      const path = join(folder, entry.name)
      return entry.name.endsWith('.md') ? path : depth > 0 ? markdownIn(path, depth - 1) : []
    })
  return [
    ...['CLAUDE.md', 'AGENTS.md', `${CLAUDE_DIR}/CLAUDE.md`, 'package.json', 'Makefile'].map((name) => join(dir, name)),
    ...['skills', 'commands', 'agents'].flatMap((name) => markdownIn(join(dir, CLAUDE_DIR, name), 2)),
  ]
}
