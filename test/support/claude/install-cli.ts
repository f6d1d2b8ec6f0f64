import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { PROJECT_ROOT } from '../scratch'

const VERSION = '2.1.358'
const PACKAGE = `@anthropic-ai/claude-code-linux-${process.arch}`
const CACHE = join(PROJECT_ROOT, 'node_modules', '.cache', 'claude-code')

/** The path of the CLI, installed on first use. `GATEWATCH_TEST_CLAUDE` names another copy to try. */
export function claudeCli() {
  if (process.env.GATEWATCH_TEST_CLAUDE) return process.env.GATEWATCH_TEST_CLAUDE
  const cli = join(CACHE, `claude-${VERSION}`)
  if (existsSync(cli)) return cli
  mkdirSync(CACHE, { recursive: true })
  // Test files run side by side, so each installs apart and moves the finished file into place.
  const staging = mkdtempSync(join(CACHE, 'staging-'))
  try {
    const options = ['--prefix', staging, '--ignore-scripts', '--no-audit', '--no-fund']
    execFileSync('npm', ['install', ...options, `${PACKAGE}@${VERSION}`], { cwd: staging })
    renameSync(join(staging, 'node_modules', PACKAGE, 'claude'), cli)
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
  return cli
}
