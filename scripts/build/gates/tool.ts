import { execFileSync } from 'node:child_process'
import { resolve } from 'node:path'

export function runTool(name: 'tsc' | 'biome', args: string[], cwd = '.'): void {
  execFileSync(resolve('node_modules/.bin', name), args, { cwd, stdio: ['ignore', name === 'tsc' ? 1 : 'ignore', 2] })
}
