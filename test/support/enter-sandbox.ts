import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'

/**
 * For the first process of a sandbox. When it ends, so does all that it started.
 * Gives its plan, and the whole environment for an agent in the plan's home.
 */
export function enterSandbox<Plan extends { home: string }>() {
  if (process.pid !== 1) throw new Error('A session runs only in a process namespace of its own.')
  execFileSync('ip', ['link', 'set', 'lo', 'up'])
  if (Object.keys(networkInterfaces()).join() !== 'lo') throw new Error('A session may have no network but loopback.')

  const plan: Plan & { resultFile: string } = JSON.parse(readFileSync(0, 'utf8'))
  const [config, tmp, bin] = ['.claude', 'tmp', 'bin'].map((name) => join(plan.home, name)) as [string, string, string]
  for (const folder of [config, tmp, bin]) mkdirSync(folder, { recursive: true })
  rmSync(join(bin, 'node'), { force: true })
  symlinkSync(process.execPath, join(bin, 'node'))
  const folders = { HOME: plan.home, CLAUDE_CONFIG_DIR: config, TMPDIR: tmp, XDG_RUNTIME_DIR: tmp }
  return { plan, path: `${bin}:${process.env.PATH}`, folders }
}
