import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { asOwner } from './as-owner'

export const PROJECT_ROOT = join(import.meta.dirname, '..', '..')
export const CLI = join(PROJECT_ROOT, 'dist', 'cli', 'gatewatch.js')
export const AS_OWNER = asOwner(CLI)

/** A new folder that is removed when the test file ends. */
export function scratchDir(prefix = 'dir') {
  return mkdtempSync(join(process.env.GATEWATCH_TEST_ROOT as string, `${prefix}-`))
}

/** Writes files under `root`. One that starts with `#!` is made executable. */
export function writeFiles(root: string, files: Record<string, string | object>) {
  for (const [name, content] of Object.entries(files)) {
    const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 })
  }
  return root
}

/** An empty home, the whole environment that goes with it, and the built command to run there. */
export function scratchHome(extraEnv: Record<string, string> = {}) {
  const home = scratchDir('home')
  const env = {
    PATH: process.env.PATH as string,
    HOME: home,
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    GATEWATCH_MANAGED_SETTINGS_DIR: join(home, 'managed'),
    TMPDIR: scratchDir('tmp'),
    TZ: 'UTC',
    ...extraEnv,
  }
  const gatewatch = (args: string[], options: { cwd?: string; env?: Record<string, string>; stdin?: string } = {}) =>
    new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) => {
      const spawnOptions = { cwd: options.cwd ?? home, env: { ...env, ...options.env }, maxBuffer: 2 ** 28 }
      const child = execFile(process.execPath, [...AS_OWNER, ...args], spawnOptions, (_error, stdout, stderr) =>
        resolve({ code: child.exitCode, stdout, stderr }),
      )
      child.stdin?.end(options.stdin)
    })
  return { home, env, gatewatch }
}

export type ScratchHome = ReturnType<typeof scratchHome>
