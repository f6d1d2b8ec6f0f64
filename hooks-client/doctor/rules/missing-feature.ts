import { spawnSync } from 'node:child_process'
import { delimiter, isAbsolute } from 'node:path'
import { memoize } from '@/core/memoize'
import { baseName } from '@/core/shell/programs'
import type { GateCode } from '../../settings/gate-code'
import { placeIn, sourceName } from '../code-search'
import { programsRun } from '../programs-run'
import { gateRule, oncePerCode } from '../rule'

/** What differs between GNU, BSD and BusyBox tools: how a use reads, its name, and a harmless trial of it. */
const TOOL_FEATURES: Feature[] = [
  [/^grep (?:-\S+ )*(?:-[a-zA-Z]*P[a-zA-Z]*|--perl-regexp) /, 'grep -P', 'echo a | grep -P a'],
  [/^sed (?:-\S+ )*-i (?! |\.\w+ )/, 'sed -i with no suffix', 'sed --version'],
  [/^sed (?:-\S+ )*-i {2}/, "sed -i ''", '! sed --version'],
  [/^date (?:\S+ )*(?:-u?d|--date)/, 'date -d', 'date -d @0'],
  [/^date (?:\S+ )*-v/, 'date -v', 'date -v+1d'],
  [/^date (?:\S+ )*-u?j/, 'date -j', 'date -j'],
  [/^stat (?:-\S+ )*(?:-c|--format|--printf)/, 'stat -c', 'stat -c %s /'],
  [/^stat (?:-L )?-f ?%/, 'stat -f', 'stat -f %z /'],
  [/^readlink -f /, 'readlink -f', 'readlink -f /'],
  [/^realpath (?:-m|--relative-to)/, 'realpath with GNU flags', 'realpath -m /'],
  [/^head -n ?-\d/, 'head with a negative count', 'head -n -1 /dev/null'],
  [/^tail -r /, 'tail -r', 'tail -r /dev/null'],
  [/^base64 (?:-\S+ )*-w/, 'base64 -w', 'base64 -w 0'],
  [/^base64 -D /, 'base64 -D', 'base64 -D'],
  [/^find .* -printf /, 'find -printf', 'find /dev/null -printf a'],
]
/** Likewise between dash, macOS's bash 3.2 and a newer bash. */
const SHELL_FEATURES: Feature[] = [
  [/^(?:declare|local|typeset) -[a-z]*A/, 'declare -A', 'declare -A a'],
  [/^(?:declare|local|typeset) -[a-z]*n/, 'declare -n', 'declare -n a=b'],
  [/^(?:mapfile|readarray) /, 'mapfile', 'mapfile a'],
  [/^shopt .*\bglobstar /, 'globstar', 'shopt -s globstar'],
  [/^declare /, 'declare', 'declare a'],
  [/^set .*\bpipefail /, 'set -o pipefail', 'set -o pipefail'],
  [/^read (?:-\S+ )*-r?[adnt] /, 'read with the flags of bash', 'echo a | read -n 1 a'],
  [/^\$\{(?:,|\^)/, '${name,,}', 'a=b; : ${a,,}'],
  [/^\$\{@/, '${name@Q}', 'a=b; : ${a@Q}'],
  [/^\$\{\//, '${name/old/new}', 'a=b; : ${a/b/c}'],
  [/^\$\{:$/, '${name:0:1}', 'a=b; : ${a:0:1}'],
]
type Feature = [use: RegExp, name: string, trial: string]

/** A repo chooses its `#!` lines, so only the machine's own shells are tried. */
const SYSTEM_SHELL = /^(?:(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/bin\/)?(?:ba|da)?sh$/

const lacks = memoize((shell: string, trial: string, path: string): boolean => {
  const env = { PATH: path.split(delimiter).filter(isAbsolute).join(delimiter) } as unknown as NodeJS.ProcessEnv
  const { status } = spawnSync(shell, ['-c', trial], { cwd: '/', env, stdio: 'ignore', timeout: 2000 })
  // A program that is not there at all has its own finding.
  return !!status && (status !== 127 || shell !== '/bin/sh' || SHELL_FEATURES.some((feature) => feature[2] === trial))
})

const featuresUsed = oncePerCode((code: GateCode) => {
  const checksVersion = /\bBASH_VERS/.test(code.text)
  const inExpansions = code.trail.shells.flatMap(({ file, shell, outline }) =>
    outline.expansions.map(({ operator, line }) => ({ file, shell, line, text: `\${${operator}` })),
  )
  const inCalls = programsRun(code).map(({ call: { target, args }, file, shell, line }) => {
    const words = [target.text, ...args.slice(0, 12).map(({ text }) => text.slice(0, 40).replaceAll(' ', '_'))]
    return { file, shell, line, text: `${words.join(' ')} ` }
  })
  return [...inCalls, ...inExpansions].flatMap(({ text, shell = '', ...place }) => {
    const ofTool = TOOL_FEATURES.find(([use]) => use.test(text))
    if (ofTool) return { feature: ofTool, shell: '/bin/sh', owner: text.split(' ')[0], ...place }
    const feature = SYSTEM_SHELL.test(shell) && !checksVersion && SHELL_FEATURES.find(([use]) => use.test(text))
    return feature ? { feature, shell, owner: baseName(shell), ...place } : []
  })
})

export const missingFeature = gateRule('missing-feature', ({ handler, code }, { project }) => {
  // With a PATH of its own the gate may get other tools, which are not ours to start.
  if (project.env.PATH || /(?<![\w$])PATH=/.test(code.text) || handler.entry.shell === 'powershell') return
  const use = featuresUsed(code).find(({ shell, feature }) => lacks(shell, feature[2], process.env.PATH ?? ''))
  if (!use) return
  return {
    message: `${sourceName(use.file)} uses ${use.feature[1]}, which this machine's ${use.owner} lacks. That step fails, so the gate may pass or block everything.`,
    fix: `Write it in a portable way, or use a ${use.owner === 'sh' ? 'script that starts with #!/usr/bin/env bash' : `version of ${use.owner} that has it`}.`,
    at: placeIn(use),
  }
})
