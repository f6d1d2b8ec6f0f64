// npm runs this to build a checkout, or the clone behind a git URL. It is JavaScript because tsx may not be there yet.
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'

const { env } = process
const isGlobal = env.npm_config_global === 'true'
const manifest = (dir) => JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'))

function npm(...args) {
  // The stdout of `npm pack --json` must stay JSON.
  execFileSync('npm', [...args, '--global=false', '--prefix', process.cwd()], { stdio: ['ignore', 2, 2] })
}

/**
 * With `npm install -g git+…`, the install that npm runs in its clone inherits `--global`, and so links the package to a
 * clone that is about to be deleted. This undoes the link. npm runs this script again when it packs the clone.
 */
function unlinkClone() {
  const installed = join(env.npm_config_global_prefix, 'lib', 'node_modules', manifest('.').name)
  const isLinkHere =
    lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(installed) === process.cwd()
  if (!isLinkHere) return false
  unlinkSync(installed)
  mkdirSync(installed)
  return true
}

/** That same install loses the package's dependencies, so they travel inside it. */
function carryDependencies(dir) {
  const { dependencies, optionalDependencies } = manifest(dir)
  for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
    const source = join('node_modules', name)
    if (!existsSync(source)) continue
    cpSync(source, join('dist', source), { recursive: true })
    carryDependencies(source)
  }
}

const isGlobalClone = isGlobal && Boolean(env._PACOTE_NO_PREPARE_) && unlinkClone()
if (!isGlobalClone) {
  if (!existsSync('node_modules/next')) npm('ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund')
  npm('run', 'build')
  if (isGlobal) carryDependencies('.')
}
