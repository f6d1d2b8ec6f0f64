import { homedir } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'
import { memoize } from '@/core/memoize'
import { type Invocation, invocations } from '@/core/shell/invocations'
import { launchedScripts } from '@/core/shell/launched-scripts'
import { outlineOf } from '@/core/shell/outline'
import { singleQuoted } from '@/core/shell/programs'
import { readSmallFile, statOrNull } from '../files/read-file'
import { followCode, type Trail } from './follow-code'
import { type Handler, isShellForm, type Project } from './hook-file'
import { handlerVariables, type ScriptPath, scriptPaths } from './script-paths'

// A bundle larger than this mentions everything, so its words prove nothing.
const MAX_SCRIPT_BYTES = 256 * 1024
const MAX_FILES = 24
const MAX_CALLS = 200
const SIBLING = /(?<![\w.-])((?:\.{1,2}\/){0,4}(?:[\w-]+\/){0,3}[\w.-]{1,80}\.(?:sh|bash|py|[cm]?[jt]s|rb))\b/g
const PYTHON_IMPORT = /^[ \t]*(?:from \.?([\w.]*) )?import \(?([\w., ]{1,200})/gm
const NODE_IMPORT = /(?:from |require\()['"](\.[\w./-]+)['"]/g
const COMMENT_LINE = /^[ \t]*(?:#(?!!)|\/\/).*/gm

/** Such a variable is taken to stand for one of the roots. */
const LEADING_VARIABLE = /^(?:~|\$\w+|\$\{[^}]*\})(?=\/)/

/** A command or a file, with its comment lines emptied. */
export interface CodeText {
  /** Null for the command itself. */
  file: string | null
  text: string
}

/** What a command handler would run, as far as reading can tell. */
export interface GateCode {
  calls: Invocation[]
  scripts: (ScriptPath & { text: string | null })[]
  /** The command, its scripts, and the files beside them that they name. */
  sources: CodeText[]
  /** Scripts that inline code starts, and that were not found. */
  unseen: string[]
  trail: Trail
  /** All of the sources, for asking whether the gate mentions something anywhere. */
  text: string
}

/** Reads gates' code, each file once. */
export class CodeReader {
  private readonly codes = new Map<string, GateCode>()

  /** The same object wherever the same command runs the same files. */
  codeOf(handler: Handler, project: Project): GateCode {
    if (handler.type !== 'command') {
      return { calls: [], scripts: [], sources: [], unseen: [], trail: followCode('', [], {}, this), text: '' }
    }
    const calls = this.callsOf(shellText(handler))
    const variables = handlerVariables(handler, project)
    const paths = scriptPaths(calls, project.dir, variables)
    const roots = [handler.pluginRoot, project.dir, homedir(), '/'].flatMap((root) => root ?? [])
    const started = this.inlineScripts(calls, roots)
    const launched = started.flatMap(({ path }) => path ?? [])
    const given = { ...variables, CLAUDE_PROJECT_DIR: project.dir ?? undefined }
    const trail = followCode(shellText(handler), launched, given, this)
    const found = [paths.map(({ path }) => path), started, [...trail.files], trail.missing, trail.loadsUnseen]
    const key = JSON.stringify([handler.runKey, handler.source, found])
    const known = this.codes.get(key)
    if (known) return known

    const scripts = paths.map((script) => ({ ...script, text: this.textOf(script.path) }))
    const files = new Set(scripts.flatMap(({ path, text }) => (text === null ? [] : [path])))
    for (const file of trail.files.keys()) if (this.textOf(file) !== null) files.add(file)
    for (const file of files) {
      for (const sibling of this.filesNamedBy(file)) if (files.size < MAX_FILES) files.add(sibling)
    }
    const sources = [null, ...files].map((file) => ({
      file,
      text: (file ? (this.textOf(file) ?? '') : handler.command).replace(COMMENT_LINE, ''),
    }))
    const unseen = started.flatMap(({ name, path }) => (path ? [] : name))
    const code = { calls, scripts, sources, unseen, trail, text: sources.map(({ text }) => text).join('\n') }
    this.codes.set(key, code)
    return code
  }

  /** The scripts that `python3 -c "…run_path(join(root, 'guard.py'))"` may start, each where it is first found beneath `roots`. */
  private inlineScripts(calls: Invocation[], roots: string[]): { name: string; path: string | undefined }[] {
    return calls.flatMap(launchedScripts).map(({ name, parts }) => {
      const steps = parts.map((part) => part.replace(LEADING_VARIABLE, ''))
      const guesses = steps.flatMap((_, from) => roots.map((root) => join(root, ...steps.slice(from))))
      return { name, path: guesses.find((path) => this.textOf(path) !== null) }
    })
  }

  private readonly callsOf = memoize((command: string) => invocations(command).slice(0, MAX_CALLS))

  readonly textOf = memoize((path: string): string | null => {
    const bytes = readSmallFile(path, MAX_SCRIPT_BYTES)
    return bytes && !bytes.includes(0) ? bytes.toString() : null
  })

  /** By text, since most repos hold the same scripts. */
  private readonly outlineOfText = memoize(outlineOf)

  readonly outlineOf = memoize((file: string, command: string) =>
    this.outlineOfText(command || (this.textOf(file) ?? '')),
  )

  readonly isOnPath = memoize((name: string, path: string): boolean =>
    path.split(delimiter).some((folder) => statOrNull(join(folder, name))),
  )

  private readonly filesNamedBy = memoize((file: string): string[] => {
    const text = (this.textOf(file) ?? '').replace(COMMENT_LINE, '').replace(/\$\{?\w+\}?"?\//g, '')
    const names = Array.from(text.matchAll(SIBLING), ([name]) => name)
    for (const [, from, list = ''] of text.matchAll(PYTHON_IMPORT)) names.push(...pythonFiles(from, list))
    for (const [, module] of text.matchAll(NODE_IMPORT)) names.push(`${module}.js`, `${module}.ts`)
    const paths = [...new Set(names)].slice(0, 300).map((name) => resolve(dirname(file), name))
    return paths.filter((path) => this.textOf(path) !== null)
  })
}

/** `from a.b import c` may load a file, or a package, at each of a, a/b and a/b/c. */
function pythonFiles(from: string | undefined, list: string): string[] {
  return list.split(',').flatMap((name) => {
    const parts = `${from ?? ''}.${name.trim().split(' ')[0]}`.split('.').filter(Boolean)
    const paths = parts.map((_part, at) => parts.slice(0, at + 1).join('/'))
    return paths.flatMap((path) => [`${path}.py`, `${path}/__init__.py`])
  })
}

/** The handler as shell text. Exec form has no shell, so each of its words is quoted whole. */
function shellText(handler: Handler): string {
  const { command, args, cwd } = handler.entry
  if (handler.agent === 'copilot' && typeof cwd === 'string') return `cd ${singleQuoted(cwd)}; ${handler.command}`
  if (isShellForm(handler) || !Array.isArray(args)) return handler.command
  return [command, ...args].map((word) => singleQuoted(String(word))).join(' ')
}
