import { createHash } from 'node:crypto'
import { homedir } from 'node:os'
import { escapeRegExp, sortBy, uniq } from 'es-toolkit'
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
  /** The same wherever the scripts lie, and whatever they are called. None unless each can be read. */
  codeHash?: string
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

/** A command without the words that name its scripts, however those are quoted. */
function withoutPaths(command: string, scripts: ScriptPath[]): string {
  const quotes = `["'\\\\]*`
  return sortBy(scripts, [({ call }) => -call.target.text.length]).reduce((text, { call }) => {
    const word = new RegExp(`["']?${Array.from(call.target.text, escapeRegExp).join(quotes)}["']?`, 'g')
    return text.replace(word, '\0')
  }, command)
}

/** The script behind an unwrapped command, and a hash of both that is equal wherever the same gate is checked out. */
export function describeTarget(command: string, projectDir: string, variables: Variables): CommandTarget {
  const scripts = scriptPaths(invocations(command), projectDir, variables)
  const paths = scripts.map(({ path }) => path)
  const files = uniq(paths).map((path) => readSmallFile(path, MAX_HASHED_BYTES) ?? String(statOrNull(path)?.size))
  // A plugin's script is often a shim, and a release changes what lies behind it.
  const release = variables.CLAUDE_PLUGIN_ROOT ? [`${pluginRelease(variables.CLAUDE_PLUGIN_ROOT)}`] : []
  const hashOf = (text: string): string => {
    const hash = createHash('sha256').update(portableCommand(text, projectDir, scripts))
    for (const part of [...release, ...files]) hash.update('\0').update(part)
    return hash.digest('hex').slice(0, 12)
  }
  const isRead = files.length > 0 && files.every(Buffer.isBuffer)
  const codeHash = isRead ? hashOf(withoutPaths(command, scripts)) : undefined
  return { version: hashOf(command), codeHash, script: paths.at(-1) ?? null }
}
