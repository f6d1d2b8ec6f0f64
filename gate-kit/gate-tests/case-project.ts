import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, normalize, relative } from 'node:path'
import { CLAUDE_DIR } from '@/core/agents/claude-code/paths'
import type { GateCase } from './case-schema'

/** Too big to copy, and only read. */
const LINKED = ['node_modules', '.venv']
const NOT_COPIED = new Set([...LINKED, '.git', '.state', 'worktrees'])

/** A case that names no files runs in the copy that all such cases share. One that does needs a project of its own. */
export function needsScratchProject(entry: GateCase): boolean {
  return Boolean(entry.files ?? entry.committed ?? entry.leaves)
}

/** What a scratch project takes from the real one: `.claude`, and each script with the folder that it is in. */
export function pathsToCopy(projectDir: string, scripts: string[], extra: string[]): string[] {
  const inside = scripts.map((script) => relative(projectDir, script)).filter((path) => !path.startsWith('..'))
  const folders = inside.map((path) => (dirname(path) === '.' ? path : dirname(path)))
  return [...new Set([CLAUDE_DIR, ...folders, ...extra])].filter((path) => !LINKED.includes(path.split('/')[0] ?? ''))
}

/**
 * Fills `dir` with the copied paths and the case's files. A data folder under `.claude` that the case writes in, such
 * as one of notes, holds only the case's files.
 */
export function makeScratchProject(dir: string, projectDir: string, copied: string[], entry: GateCase): void {
  mkdirSync(dir, { recursive: true })
  const replaced = Object.keys({ ...entry.committed, ...entry.files })
    .map((path) => `${normalize(dirname(path))}/`)
    .filter((folder) => folder.startsWith(`${CLAUDE_DIR}/`) && folder !== `${CLAUDE_DIR}/`)
    .filter(
      (folder) =>
        !copied.some((path) => path !== CLAUDE_DIR && (folder.startsWith(`${path}/`) || path.startsWith(folder))),
    )
  const isReplaced = (path: string) => replaced.includes(`${relative(projectDir, path)}/`)
  for (const path of copied.filter((name) => existsSync(join(projectDir, name)))) {
    // Links are followed, so that writing a case's file can never reach through one into the real project.
    const filter = (source: string) => !NOT_COPIED.has(basename(source)) && existsSync(source) && !isReplaced(source)
    cpSync(join(projectDir, path), join(dir, path), { recursive: true, dereference: true, filter })
  }
  if (entry.committed) {
    writeFiles(dir, entry.committed)
    commitAll(dir)
  }
  writeFiles(dir, entry.files ?? {})
  for (const name of LINKED) {
    const [real, link] = [join(projectDir, name), join(dir, name)]
    if (existsSync(real) && !existsSync(link)) symlinkSync(real, link)
  }
}

function writeFiles(dir: string, files: Record<string, string>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true })
    writeFileSync(join(dir, path), content)
  }
}

function commitAll(dir: string): void {
  // The user's own configuration could sign the commit or run hooks on it.
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' }
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: dir, env: env as unknown as NodeJS.ProcessEnv, stdio: 'pipe' })
  git('init', '--quiet', '--initial-branch=main')
  mkdirSync(join(dir, '.git/info'), { recursive: true })
  writeFileSync(join(dir, '.git/info/exclude'), LINKED.join('\n'))
  git('add', '--all')
  git('-c', 'user.name=gatewatch', '-c', 'user.email=', 'commit', '--quiet', '--allow-empty', '--message=Start')
}
