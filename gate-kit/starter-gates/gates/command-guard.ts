// Blocks shell commands that destroy work. It parses the command, so that it finds `rm` behind `sudo`, `sh -c` or `&&`
// and passes the same words in a commit message. It catches accidents; it is no sandbox.

import { homedir, tmpdir } from 'node:os'
import { relative, resolve } from 'node:path'
import { block, gate, pass, projectDir, rule } from '../../sdk'
import { isUnder } from '../shared/files'
import { isShell, type Program, plainWords, programsOf } from '../shared/programs'

const OPTIONS = {
  // Remove a line to allow what it describes. The text is what the agent is told.
  rules: {
    'recursive-delete':
      'It deletes the whole project, its .git or something outside it. Delete a folder inside it by name.',
    'force-push': 'A force push can erase commits on the remote. Use --force-with-lease.',
    'discard-work': 'It throws away uncommitted work. Commit or stash first.',
    'skip-checks': "It skips the repo's git hooks. Fix what they report.",
    'pipe-to-shell': 'It runs a download unread. Save the script and read it first.',
    'disk-write': 'It writes straight to a disk.',
    'open-permissions': 'It lets every user write to a whole tree. Grant only what is needed.',
    'drop-data': 'It drops or empties a table or database. Write a migration.',
  },
  // Besides the project's own subfolders, anything below these may be deleted.
  scratchFolders: [tmpdir(), '/tmp', '/var/tmp'],
}

interface Call extends Program {
  /** Where it runs, after any `cd`. */
  cwd: string
  /** Whether a download stands earlier in its own pipeline. */
  followsDownload: boolean
  /** The program after it, which in `bash <(curl …)` is what it reads. */
  following: Program | undefined
}

const CHECKS: Record<string, (call: Call) => boolean> = {
  'recursive-delete': ({ name, args, cwd }) =>
    name === 'rm' &&
    args.some((arg) => /^-[a-zA-Z]*[rR]|^--recursive$/.test(arg)) &&
    args.some((arg) => !arg.startsWith('-') && isPrecious(arg, cwd)),
  'force-push': (call) => gitHas(call, 'push', /^(?:-[a-z]*f[a-z]*|--force|--mirror|\+.+)$/),
  'discard-work': (call) =>
    gitHas(call, 'reset', /^--hard$/) ||
    (gitHas(call, 'clean', /^(?:-[a-zA-Z]*f|--force)/) && !gitHas(call, 'clean', /^(?:-[a-zA-Z]*n|--dry-run)/)) ||
    gitHas(call, 'checkout', /^\.$/) ||
    (gitHas(call, 'restore', /^\.$/) && (!call.args.includes('--staged') || call.args.includes('--worktree'))),
  'skip-checks': (call) =>
    gitHas(call, 'commit', /^(?:--no-verify|-[aqsv]*n[aqsv]*m?)$/) || gitHas(call, 'push', /^--no-verify$/),
  'pipe-to-shell': ({ name, args, stdin, next, following, followsDownload }) =>
    (isShell(name) || name === 'eval') &&
    (args.some((arg) => /^(?:\$\(|`)\s*(?:curl|wget)\s/.test(arg)) ||
      (next === '(' && isDownload(following)) ||
      (followsDownload && !stdin && runsItsInput(args))),
  'disk-write': ({ name, args, writes }) =>
    /^(?:mkfs(?:\.\w+)?|wipefs)$/.test(name) ||
    [...writes, ...(name === 'dd' ? args : [])].some((path) =>
      /^(?:of=)?\/dev\/(?:[shv]d|xvd|nvme|r?disk|mmcblk)/.test(path),
    ),
  'open-permissions': ({ name, args }) =>
    name === 'chmod' &&
    args.some((arg) => /^0?777$/.test(arg)) &&
    args.some((arg) => /^-[a-z]*R|^--recursive$/.test(arg)),
  'drop-data': ({ name, args, stdin }) =>
    /^(?:psql|mysql|mariadb|sqlite3)$/.test(name) &&
    [...args, stdin].some((sql) => /(?:^|[;=])\s{0,80}(?:drop\s+(?:table|database|schema)|truncate)\s/im.test(sql)),
}

gate(
  'PreToolUse',
  (input) => {
    let cwd = input.cwd ?? projectDir()
    let followsDownload = false
    const rules = Object.entries(OPTIONS.rules)
    const programs = programsOf(input)
    for (const [at, program] of programs.entries()) {
      const call = Object.assign(program, { cwd, followsDownload, following: programs[at + 1] })
      for (const [name, advice] of rules) {
        if (!CHECKS[name]?.(call)) continue
        rule(name)
        return block(`Blocked \`${[program.name, ...program.args].join(' ').slice(0, 200)}\`. ${advice}`)
      }
      if (program.name === 'cd') cwd = resolve(cwd, expand(program.args.at(-1) ?? '~', cwd))
      if (isDownload(program) && program.next === '|') followsDownload = true
      else if (program.endsPipeline) followsDownload = false
    }
    return pass()
  },
  { wayOut: true, onError: 'block' },
)

/** Whether this is that git subcommand with such an argument. A commit's message is not an argument. */
function gitHas(call: Call, subcommand: string, argument: RegExp): boolean {
  const [name, given, ...args] = plainWords(call)
  const isMessage = (at: number) => /^(?:-[a-z]*m|--message)$/.test(args[at - 1] ?? '')
  return name === 'git' && given === subcommand && args.some((arg, at) => argument.test(arg) && !isMessage(at))
}

/** Whether a shell with these arguments runs what is piped to it. */
function runsItsInput(args: string[]): boolean {
  const onlyLooks = /^(?:--version|--help|-n)$/.test(args[0] ?? '')
  return !onlyLooks && (args.includes('-s') || args.every((arg) => arg.startsWith('-')))
}

function isDownload(program: Program | undefined): boolean {
  return program?.name === 'curl' || program?.name === 'wget'
}

function expand(path: string, cwd: string): string {
  return path
    .replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, () => homedir())
    .replace(/^(?:\$PWD|\$\{PWD\}|\$\(pwd\))(?=\/|$)/, () => cwd)
    .replace(/^(?:\$TMPDIR|\$\{TMPDIR\})(?=\/[^*])/, () => tmpdir())
    .replace(/^\$\{?CLAUDE_PROJECT_DIR\}?(?=\/|$)/, () => projectDir())
}

function isPrecious(target: string, cwd: string): boolean {
  const path = expand(target, cwd)
  // With the variable unset, `rm -r $BUILD/*` starts at the root.
  if (/^\$\{?\w+\}?\/\*?$/.test(path)) return true
  // `folder/*` is as bad as `folder`.
  const full = resolve(cwd, path.replace(/(^|\/)\.?\*+$/, '$1'))
  if (isUnder(full, projectDir()) || isUnder(full, homedir()) || /\/\.git(?:\/|$)/.test(full)) return true
  // On macOS `/tmp` and `/var` are links into `/private`, and people write both.
  const scratch = OPTIONS.scratchFolders.flatMap((folder) => [folder, `/private${folder}`])
  return ![projectDir(), ...scratch].some((folder) => isUnder(folder, full) && relative(folder, full))
}
