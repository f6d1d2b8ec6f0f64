import { spawnSync } from 'node:child_process'
import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readlinkSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { omitBy } from 'es-toolkit'
import { CLAUDE_DIR } from '@/core/agents/claude-code/paths'
import { memoize } from '@/core/memoize'
import { UserError } from '@/core/user-error'
import { isWithin } from '@/hooks-client/files/paths'
import { listFolder, readSmallFile, realPathOf } from '@/hooks-client/files/read-file'
import { gitDirOf } from '@/hooks-client/repos/worktrees'
import { moveFolder, moveFolderOfThisUser } from './replace-path'
import { withScratchFolder } from './scratch-folder'

/** A project as a gate sees it in a rehearsal. */
export interface Venue {
  projectDir: string
  /** Repoints the real project's paths in a text. */
  move(text: string): string
  moveBack(text: string): string
  /** Repoints the paths that are written in the copy of a gate's script. */
  adopt(script: string): void
}

export interface RehearsalOptions {
  /** Gates to run at once in one project. They share its files, so by default they take turns. */
  jobs?: number
  /** In the project itself, and not in a copy. */
  inPlace?: boolean
}

interface Budget {
  files: number
  bytes: number
}
type Entry = { path: string; stats: Stats } | { path: string; linkTo: string }

const WHOLE: Budget = { files: 200_000, bytes: 5e9 }
/** A larger folder that git does not keep holds dependencies or a build, and is linked. */
const IGNORED_FOLDER: Budget = { files: 5000, bytes: 5e8 }
const LINKED = /\/(?:node_modules|\.venv|\.claude\/worktrees|\.git\/lfs)$/

const MAX_SCRIPT_BYTES = 1024 * 1024

const inPlace = (projectDir: string): Venue => ({ projectDir, move: String, moveBack: String, adopt: () => {} })

/** A project in `copy`, which stands for the folder `root`. */
export function venueIn(copy: string, root: string, projectDir: string): Venue {
  const real = realPathOf(projectDir)
  const move = (text: string): string =>
    moveFolderOfThisUser(real === projectDir ? text : moveFolder(text, projectDir, real), root, copy)
  const adopt = memoize((script: string) => {
    // A link may lead out of the copy.
    const text = isWithin(copy, realPathOf(script)) ? (readSmallFile(script, MAX_SCRIPT_BYTES)?.toString() ?? '') : ''
    if (move(text) !== text && !text.includes('\ufffd')) writeFileSync(script, move(text))
    return true
  })
  return { projectDir: join(copy, relative(root, real)), move, moveBack: (text) => moveFolder(text, copy, root), adopt }
}

/** Lends copies of projects, each made when it is first asked for. What a gate writes in one is thrown away. */
export function withVenues<Result>(
  options: RehearsalOptions,
  use: (venueOf: (projectDir: string) => Venue) => Promise<Result>,
): Promise<Result> {
  if (options.inPlace) return use(inPlace)
  // Not the temporary folder, in which many guards allow anything.
  const parent = process.env.XDG_CACHE_HOME || join(homedir(), '.cache')
  return withScratchFolder(
    (scratch) => use(memoize((dir: string) => copyCheckout(dir, mkdtempSync(`${scratch}/`)))),
    parent,
  )
}

function copyCheckout(projectDir: string, scratch: string): Venue {
  const real = realPathOf(projectDir)
  const root = git(real, 'rev-parse', '--show-toplevel').trimEnd() || real
  const copy = join(scratch, basename(root))
  copyTree(root, copy, unkeptPaths(root))
  if (lstatSync(join(copy, '.git'), { throwIfNoEntry: false })?.isFile()) copyOuterGitDir(root, copy)
  if (existsSync(join(copy, '.git'))) git(copy, 'update-index', '-q', '--refresh')
  // A gate may live, or look, next door.
  for (const { name } of listFolder(dirname(root))) {
    if (!existsSync(join(scratch, name)) && name !== '.git') symlinkSync(join(dirname(root), name), join(scratch, name))
  }
  return venueIn(copy, root, projectDir)
}

/** The paths that git ignores. Outside git, as in a home folder, there is no telling, and any subfolder may be one. */
function unkeptPaths(root: string): Set<string> {
  const paths = existsSync(join(root, '.git'))
    ? git(root, 'ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory').split('\0')
    : ['.', CLAUDE_DIR].flatMap((folder) => listFolder(join(root, folder)).map(({ name }) => join(folder, name)))
  return new Set(paths.map((path) => resolve(root, path)).filter((path) => path !== join(root, CLAUDE_DIR)))
}

function git(cwd: string, ...args: string[]): string {
  // A git hook that runs the tests has variables that name the real repository.
  const env = omitBy(process.env, (_value, name) => String(name).startsWith('GIT_')) as NodeJS.ProcessEnv
  return spawnSync('git', args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 28 }).stdout ?? ''
}

/** What lies at and beneath a path, parents first. Null past the budget. */
function listTree(top: string, { files, bytes }: Budget, ignored: Set<string>): Entry[] | null {
  const entries: Entry[] = []
  const waiting = [top]
  for (let path = waiting.pop(); path; path = waiting.pop()) {
    const stats = lstatSync(path, { throwIfNoEntry: false })
    if (!stats) continue
    const isTooBig =
      path !== top && stats.isDirectory() && ignored.has(path) && !listTree(path, IGNORED_FOLDER, new Set())
    if (stats.isSymbolicLink()) entries.push({ path, linkTo: resolve(dirname(path), readlinkSync(path)) })
    else if (isTooBig || LINKED.test(path)) entries.push({ path, linkTo: path })
    else {
      entries.push({ path, stats })
      bytes -= stats.size
      if (stats.isDirectory() && !isObjectStore(path)) {
        for (const { name } of listFolder(path)) waiting.push(join(path, name))
      }
    }
    if (entries.length > files || bytes < 0) return null
  }
  return entries
}

const isObjectStore = (path: string): boolean => basename(path) === 'objects' && existsSync(join(path, '../HEAD'))

function copyTree(from: string, to: string, ignored = new Set<string>()): void {
  const entries = listTree(from, WHOLE, ignored)
  if (!entries) {
    throw new UserError(
      `Gates run in a copy of ${from}, which has over 200,000 files or 5 GB. If they write nothing there, add --in-place.`,
    )
  }
  const moved = (path: string): string => (isWithin(from, path) ? join(to, relative(from, path)) : path)
  for (const entry of entries) {
    const { path } = entry
    if ('linkTo' in entry) symlinkSync(entry.linkTo === path ? path : moved(entry.linkTo), moved(path))
    else if (entry.stats.isFile()) copyFile(path, moved(path), entry.stats)
    else if (isObjectStore(path)) {
      // Git reads the real objects through this, and writes new ones here.
      mkdirSync(join(moved(path), 'info'), { recursive: true })
      writeFileSync(join(moved(path), 'info', 'alternates'), `${path}\n`)
    } else if (entry.stats.isDirectory()) mkdirSync(moved(path))
  }
}

function copyFile(from: string, to: string, { atime, mtime }: Stats): void {
  try {
    copyFileSync(from, to, constants.COPYFILE_FICLONE)
    utimesSync(to, atime, mtime)
  } catch (error) {
    // The gate could not have read these either.
    if (!['ENOENT', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
  }
}

/** A worktree or a submodule keeps its index and branches in another checkout's folder. */
function copyOuterGitDir(root: string, copy: string): void {
  const own = gitDirOf(root)
  const common = resolve(own, readSmallFile(join(own, 'commondir'), 4096)?.toString().trim() ?? '.')
  if (!existsSync(common) || isWithin(root, common)) return
  const copied = `${copy}.git-folder`
  copyTree(common, copied)
  writeFileSync(join(copy, '.git'), `gitdir: ${join(copied, relative(common, own))}\n`)
  git(dirname(copy), 'config', '--file', join(copied, 'config'), '--unset', 'core.worktree')
}
