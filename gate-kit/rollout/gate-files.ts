import { basename, dirname, extname, join, relative, resolve } from 'node:path'
import { uniq, uniqBy } from 'es-toolkit'
import { CLAUDE_DIR } from '@/core/agents/claude-code/paths'
import { namesSecretFile } from '@/core/masking/files'
import { isWithin } from '@/hooks-client/files/paths'
import { statOrNull } from '@/hooks-client/files/read-file'
import { askGit } from '@/hooks-client/repos/ask-git'
import type { CodeText } from '@/hooks-client/settings/gate-code'
import { CaseFileError, caseFilePaths, caseFileStem, parseCaseFile, readCaseText } from '../gate-tests/case-file'
import { type GateCopy, scriptsInRepo } from './gate-copy'

const DATA_FILE =
  /(?<![\w.-])(?:[\w.-]{1,80}\/){0,4}[\w.-]{1,80}\.(?:json|ya?ml|toml|txt|[ct]sv|conf|cfg|ini|list|jq|awk|sed|rego|md)\b/g
const INSTALLED = /(?:^|\/)(?:node_modules|\.?venv|\.git)\//

export interface GateFile {
  /** From the repo's root. */
  path: string
  /** A repo may keep its own data, and its own code outside the gate's folders. It may not keep its own code or cases. */
  role: 'code' | 'cases' | 'data'
}

export interface GateFiles {
  /** In the order to write them: a script comes after what it loads. */
  files: GateFile[]
  /** Files that it reads and that are never copied. */
  secrets: string[]
}

/** What a gate needs of its repo, as far as reading its code can tell. */
export function filesOf(copy: GateCopy, gate: string): GateFiles {
  const { dir } = copy
  const scripts = scriptsInRepo(copy)
  const sources = [...copy.own, ...copy.inherited].flatMap(({ code }) => code().sources)
  const folders = uniq([join(dir, CLAUDE_DIR), ...scripts.map(dirname)]).filter((folder) => folder !== dir)
  const isAtHome = (file: string) => scripts.includes(file) || folders.some((folder) => isWithin(folder, file))
  const code = uniq([...scripts, ...sources.flatMap(({ file }) => file ?? [])]).reverse()
  const data = uniq(sources.flatMap((source) => dataNamedBy(source, dir))).filter(
    (file) => isAtHome(file) && statOrNull(file)?.isFile() && !copy.hookFiles.some((each) => each.file === file),
  )
  const inRepo = (role: GateFile['role']) => (file: string) => ({ path: relative(dir, file), role })
  const files = uniqBy(
    [
      ...caseFilesOf(dir, gate).map((path): GateFile => ({ path, role: 'cases' })),
      ...withoutState(data, scripts, dir).map(inRepo('data')),
      ...code.map((file) => inRepo(isAtHome(file) ? 'code' : 'data')(file)),
    ],
    ({ path }) => path,
  ).filter(({ path }) => !path.startsWith('../') && !INSTALLED.test(path) && statOrNull(join(dir, path))?.isFile())
  const isSecret = ({ path }: GateFile) => !scripts.includes(join(dir, path)) && namesSecretFile({ path })
  return { files: files.filter((file) => !isSecret(file)), secrets: files.filter(isSecret).map(({ path }) => path) }
}

/** Where each file that a text names could be: beside it, or from the repo's root. */
function dataNamedBy({ file, text }: CodeText, dir: string): string[] {
  const beside = file ? dirname(file) : dir
  const names: string[] = text.replace(/\$\{?\w+\}?"?\//g, '').match(DATA_FILE) ?? []
  // It tells Node whether a script is a module.
  if (file && /\.[jt]s$/.test(file)) names.push('package.json')
  // A guard often names the prose that it protects, such as CLAUDE.md.
  return uniq(names).flatMap((name) => (name.endsWith('.md') ? [beside] : [beside, dir]).map((at) => resolve(at, name)))
}

/** Where git keeps a gate and ignores a file beside it, that file is what the gate writes. */
function withoutState(data: string[], scripts: string[], dir: string): string[] {
  if (data.length === 0) return data
  const question = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--', ...data, ...scripts]
  const ignored = (askGit(dir, question)?.toString().split('\0') ?? []).map((path) => join(dir, path))
  return scripts.some((script) => ignored.includes(script)) ? data : data.filter((file) => !ignored.includes(file))
}

/** A file that cannot be read is taken to be for the gate that it is named after. */
export function caseFilesOf(dir: string, gate: string): string[] {
  return caseFilePaths(dir).filter((path) => {
    const stem = basename(path, extname(path))
    let name = stem
    try {
      const text = readCaseText(dir, path)
      if (/\bgate["']?\s*:/.test(text)) name = parseCaseFile(path, text).gate ?? stem
    } catch (error) {
      if (!(error instanceof CaseFileError)) throw error
    }
    return name === gate || name.normalize() === caseFileStem(gate)
  })
}
