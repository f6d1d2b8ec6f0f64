import { createHash } from 'node:crypto'
import { invocations } from '@/core/shell/invocations'
import { readSmallFile, statOrNull } from '../files/read-file'
import { pluginRelease } from './plugins'
import { scriptPaths, type Variables } from './script-paths'

// A compiled gate can be huge. Past this, its size stands in for its bytes.
const MAX_HASHED_BYTES = 8 * 1024 * 1024

export interface CommandTarget {
  version: string
  /** The absolute path of the script that the command runs, whether or not it exists. */
  script: string | null
}

/** The script behind an unwrapped command, and a hash of both that is equal wherever the same gate is checked out. */
export function describeTarget(command: string, projectDir: string, variables: Variables): CommandTarget {
  const paths = scriptPaths(invocations(command), projectDir, variables).map(({ path }) => path)
  const hash = createHash('sha256').update(command.replaceAll(`${projectDir}/`, '$CLAUDE_PROJECT_DIR/'))
  // A plugin's script is often a shim, and a release changes what lies behind it.
  if (variables.CLAUDE_PLUGIN_ROOT) hash.update(`\0${pluginRelease(variables.CLAUDE_PLUGIN_ROOT)}`)
  for (const path of new Set(paths)) {
    hash.update('\0').update(readSmallFile(path, MAX_HASHED_BYTES) ?? String(statOrNull(path)?.size))
  }
  return { version: hash.digest('hex').slice(0, 12), script: paths.at(-1) ?? null }
}
