import { homedir } from 'node:os'
import { isAbsolute, resolve } from 'node:path'
import type { Invocation } from '@/core/shell/invocations'

export type Variables = Record<string, string | undefined>

export interface ScriptPath {
  call: Invocation
  path: string
  /** Whether the shell looks for it in whatever folder the agent has moved to. */
  followsCwd: boolean
}

const REPO_ROOT = /^\$\(git rev-parse --show-toplevel[^)]*\)/
const VARIABLE = /\$(?:(\w+)|\{(\w+)(?::?-([^}]*))?\})/g

/** The variables that the settings give a handler, which its command may use in a path. */
export function handlerVariables({ pluginRoot }: { pluginRoot?: string }, { env }: { env: Variables }): Variables {
  return { ...env, ...(pluginRoot && { CLAUDE_PLUGIN_ROOT: pluginRoot }) }
}

/** A path as the shell would expand it, or null where that takes something that is not known here. */
export function expandPath(text: string, variables: Variables): string | null {
  const known: Variables = { HOME: homedir(), ...variables }
  const spelledOut = text.replace(/^~(?=\/|$)/, '${HOME}').replace(REPO_ROOT, '${CLAUDE_PROJECT_DIR}')
  if (/[$`*?]/.test(spelledOut.replace(VARIABLE, ''))) return null
  let isComplete = true
  const path = spelledOut.replace(VARIABLE, (_match, bare?: string, braced?: string) => {
    const value = known[bare ?? braced ?? '']
    isComplete &&= typeof value === 'string'
    return value ?? ''
  })
  return isComplete ? path : null
}

/** Where each script that a command runs is, for a session that starts in `projectDir`. */
export function scriptPaths(calls: Invocation[], projectDir: string | null, extra: Variables): ScriptPath[] {
  const variables = { ...extra, CLAUDE_PROJECT_DIR: projectDir ?? undefined }
  const scripts: ScriptPath[] = []
  let folder = projectDir
  let isAnchored = false
  for (const call of calls) {
    const isCd = call.target.text === 'cd'
    if (!isCd && !call.isScript) continue
    const path = expandPath((isCd ? call.args[0]?.text : call.target.text) ?? '~', variables)
    const absolute: string | null = path === null || isAbsolute(path) ? path : folder && resolve(folder, path)
    const followsCwd: boolean = !isAnchored && !isAbsolute(path ?? '/')
    if (isCd) [folder, isAnchored] = [absolute, !followsCwd]
    else if (absolute) scripts.push({ call, path: resolve(absolute), followsCwd })
  }
  return scripts
}
