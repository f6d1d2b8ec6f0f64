import { createHash } from 'node:crypto'
import { homedir } from 'node:os'
import { invocations } from '@/core/shell/invocations'
import { readSmallFile, statOrNull } from '../files/read-file'
import { repoRootOf } from '../repos/repo'
import { pluginRelease } from './plugins'
import { expandPath, type ScriptPath, scriptPaths, type Variables } from './script-paths'

// A compiled gate can be huge. Past this, its size stands in for its bytes.
const MAX_HASHED_BYTES = 8 * 1024 * 1024
const FOLDER_WITH_HOOKS = /^((?:\/|~\/|\$\{?HOME\b).*)\/\.claude\/hooks\//

export interface CommandTarget {
  version: string
  /** The absolute path of the script that the command runs, whether or not it exists. */
  script: string | null
}

/**
 * A command without the place of its repo, which it may name from a worktree, through a link or from the home.
 * All else stays as written: another hash for an unchanged gate would show as a change that nobody made.
 */
function portableCommand(command: string, projectDir: string, scripts: ScriptPath[]): string {
  const named = scripts.flatMap(({ call }) => FOLDER_WITH_HOOKS.exec(call.target.text)?.[1] ?? [])
  const others = [repoRootOf(projectDir), ...named].filter((root) => expandPath(root, {}) !== homedir())
  return [projectDir, ...others]
    .sort((a, b) => b.length - a.length)
    .reduce((text, root) => text.replaceAll(`${root}/`, '$CLAUDE_PROJECT_DIR/'), command)
}

/** The script behind an unwrapped command, and a hash of both that is equal wherever the same gate is checked out. */
export function describeTarget(command: string, projectDir: string, variables: Variables): CommandTarget {
  const scripts = scriptPaths(invocations(command), projectDir, variables)
  const paths = scripts.map(({ path }) => path)
  const hash = createHash('sha256').update(portableCommand(command, projectDir, scripts))
  // A plugin's script is often a shim, and a release changes what lies behind it.
  if (variables.CLAUDE_PLUGIN_ROOT) hash.update(`\0${pluginRelease(variables.CLAUDE_PLUGIN_ROOT)}`)
  for (const path of new Set(paths)) {
    hash.update('\0').update(readSmallFile(path, MAX_HASHED_BYTES) ?? String(statOrNull(path)?.size))
  }
  return { version: hash.digest('hex').slice(0, 12), script: paths.at(-1) ?? null }
}
