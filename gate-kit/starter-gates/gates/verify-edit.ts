// Compiles a Python, TypeScript or Go file after each edit and sends its errors straight back to the agent.
// It uses the project's own compilers, writes no files, and leaves out errors that are in other files.

import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, realpathSync } from 'node:fs'
import { basename, dirname, extname, join, resolve } from 'node:path'
import { block, gate, pass, rule, warn } from '../../sdk'
import { inProject, listed } from '../shared/files'
import { programsOf } from '../shared/programs'

const OPTIONS = {
  python: 'python3',
  // The nearest node_modules/.bin/tsc comes first.
  tsc: 'tsc',
  go: 'go',
  timeoutSeconds: 50,
}

/** For each extension, a function that gives the file's errors. */
const CHECKS = new Map([
  ['.py', checkPython],
  ['.go', checkGo],
  ...['.ts', '.tsx', '.mts', '.cts'].map((extension) => [extension, checkTypeScript] as const),
])

gate(
  'PostToolUse',
  (input) => {
    // A file written from the shell counts as an edit too.
    const path = [input.tool_input.file_path, ...programsOf(input).flatMap(({ writes }) => writes)]
      .flatMap((written) => (typeof written === 'string' ? resolve(input.cwd, written) : []))
      .find((file) => CHECKS.has(extname(file)) && existsSync(file))
    if (!path) return pass()
    let errors: string[]
    try {
      errors = CHECKS.get(extname(path))?.(realpathSync.native(path)) ?? []
    } catch (error) {
      return warn(`${inProject(path)} was not checked: ${(error as Error).message}`)
    }
    if (errors.length === 0) return pass()
    rule(extname(path))
    return block(`${inProject(path)} does not compile:\n${listed(errors)}`)
  },
  { wayOut: true },
)

function checkPython(file: string): string[] {
  // Unlike py_compile, this leaves no __pycache__ behind.
  const program = 'import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")'
  const { ok, lines } = run(OPTIONS.python, ['-I', '-c', program, file], dirname(file))
  // Until the developer tools are installed, macOS's python3 is a stub that fails.
  if (!ok && !lines.some((line) => /^\w+Error\b/.test(line))) throw new Error(lines.join(' '))
  return ok ? [] : lines
}

function checkGo(file: string): string[] {
  const { ok, lines } = run(OPTIONS.go, ['vet', nearest('go.mod', file) ? '.' : basename(file)], dirname(file))
  if (!ok && !lines.some((line) => /\.go:\d/.test(line))) throw new Error(lines.join(' '))
  return lines.filter((line) => line.split(/[ /]/).some((part) => part.startsWith(`${basename(file)}:`)))
}

function checkTypeScript(file: string): string[] {
  const tsc = nearest('node_modules/.bin/tsc', file) ?? OPTIONS.tsc
  const root = dirname(nearest('tsconfig.json', file) ?? file)
  const configs = readdirSync(root).filter((name) => /^tsconfig.*\.json$/.test(name))
  const common = ['--noEmit', '--pretty', 'false', '--listFiles']
  // A tsconfig.json that only refers to others checks nothing, so go on until one includes the file.
  const attempts =
    configs.length > 0
      ? configs.sort((a, b) => a.length - b.length).map((config) => [...common, '--project', config])
      : [[...common, '--skipLibCheck', '--target', 'esnext', '--module', 'preserve', '--jsx', 'preserve', file]]
  for (const args of attempts) {
    const { lines } = run(tsc, args, root)
    if (!lines.some((line) => resolve(root, line) === file)) continue
    return lines.filter((line) => resolve(root, /^(.+?)\(\d+,\d+\): error /.exec(line)?.[1] ?? '') === file)
  }
  throw new Error(`no tsconfig in ${root} includes it.`)
}

function nearest(name: string, from: string): string | undefined {
  const folder = dirname(from)
  if (existsSync(join(folder, name))) return join(folder, name)
  return folder === from ? undefined : nearest(name, folder)
}

function run(program: string, args: string[], cwd: string): { ok: boolean; lines: string[] } {
  const limits = { timeout: OPTIONS.timeoutSeconds * 1000, maxBuffer: 64 * 1024 * 1024 }
  const { error, status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8', ...limits })
  if (error) throw new Error(`${program} is missing or took too long (${error.message}).`)
  return { ok: status === 0, lines: `${stdout}\n${stderr}`.split(/\r?\n/).filter(Boolean) }
}
