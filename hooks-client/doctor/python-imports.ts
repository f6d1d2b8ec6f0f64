import { spawnSync } from 'node:child_process'
import { delimiter, dirname, isAbsolute } from 'node:path'
import { isStartedDirectly } from '@/core/shell/invocations'
import { lineFinder } from '../files/document-lines'
import { listFolder, realPathOf } from '../files/read-file'
import { shebangTarget } from '../settings/follow-code'
import type { GateCode } from '../settings/gate-code'
import { oncePerCode } from './rule'

/** At the start of a line, and so in no `try` or `if`. */
const IMPORT = /^(?:from ([A-Za-z_]\w*)[\w.]* import |import ([\w., ]+)[ \t\r]*(?:$|[#;]))/gm
const LONG_STRING = /""".*?"""|'''.*?'''/gs
const FINDS_ITS_OWN = /\bsys\.path\b|\bPYTHON(?:PATH|HOME)\b|\bsite\.addsitedir\b|\bPATH=|\/activate\b/
/** A repo chooses its commands, so only the machine's own Python is asked. */
const SYSTEM_PYTHON = /^(?:(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/bin\/)?python3?(?:\.\d+)?$/
/** In every Python, and all that most gates import, so most cost no question. */
const STANDARD = new Set(
  `__future__ argparse collections dataclasses datetime fnmatch functools glob hashlib json logging os pathlib random re
  shlex shutil subprocess sys tempfile time typing urllib`.split(/\s+/),
)
const MAX_MODULES = 12
const NOT_FOUND = 3
/** It looks for the module, and runs none of it. */
const QUESTION = `import importlib.util, sys; sys.exit(0 if importlib.util.find_spec(sys.argv[1]) else ${NOT_FOUND})`
/** A scan every few seconds must not start Python each time, and must still see a module that was installed since. */
const ASK_AGAIN_MS = 60_000

const answers = new Map<string, { isMissing: boolean; at: number }>()

function lacks(python: string, module: string): boolean {
  const PATH = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute).join(delimiter)
  const key = [python, module, PATH].join(' ')
  const known = answers.get(key)
  if (known && !(known.isMissing && Date.now() - known.at > ASK_AGAIN_MS)) return known.isMissing
  const env = { PATH, HOME: process.env.HOME } as unknown as NodeJS.ProcessEnv
  const { status } = spawnSync(python, ['-c', QUESTION, module], { cwd: '/', env, stdio: 'ignore', timeout: 2000 })
  answers.set(key, { isMissing: status === NOT_FOUND, at: Date.now() })
  return status === NOT_FOUND
}

/** The first module that a gate's script imports outright, and that is neither beside it nor known to its Python. */
export const missingImport = oncePerCode(({ scripts, text: all }: GateCode) => {
  if (FINDS_ITS_OWN.test(all) || process.env.PYTHONPATH) return undefined
  for (const { call, path, text } of scripts) {
    const python = isStartedDirectly(call) ? shebangTarget(text ?? '') : call.launchers.join(' ')
    if (!text || !python || !SYSTEM_PYTHON.test(python)) continue
    const code = text.replace(LONG_STRING, (found) => found.replace(/[^\n]/g, ''))
    const imports = [...code.matchAll(IMPORT)].flatMap(({ 1: from, 2: list = '', index }) =>
      (from ?? list).split(',').map((name) => ({ module: /\w*/.exec(name.trim())?.[0] ?? '', index })),
    )
    const others = imports.filter(({ module }) => module && !STANDARD.has(module)).slice(0, MAX_MODULES)
    const beside = others.length > 0 ? listFolder(dirname(realPathOf(path))).map(({ name }) => name.split('.')[0]) : []
    const missing = others.find(({ module }) => !beside.includes(module) && lacks(python, module))
    if (missing) return { module: missing.module, python, file: path, line: lineFinder(code)(missing.index) }
  }
})
