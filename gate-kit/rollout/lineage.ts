import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { HOOK_SETUPS } from '@/core/agents/hook-setups'
import { memoize } from '@/core/memoize'
import { appendLines } from '@/hooks-client/files/append-lines'
import { ensureStateDir, statePath } from '@/hooks-client/files/home'
import { parseJsonLines } from '@/hooks-client/files/json'
import { realPathOf, statOrNull } from '@/hooks-client/files/read-file'
import { readText } from '@/hooks-client/files/shared-files'
import { contentsOf } from '@/hooks-client/files/write-all'
import { askGit } from '@/hooks-client/repos/ask-git'
import type { HookFile } from '@/hooks-client/settings/hook-file'
import { parseJsonHooks } from '@/hooks-client/settings/read-json-hooks'
import { parseOtherHooks } from '@/hooks-client/settings/read-other-hooks'
import type { GateCopy } from './gate-copy'
import { signatureOf } from './wiring'

/** What each repo held at a rollout or before `enforce`, as hashes. Neither commits, so git may never learn of it. */
const LEDGER = 'rollouts.jsonl'
const MAX_COMMITS = 300
/** Stands for a gate's entries in the settings, among the paths of its files. */
export const WIRING = ''

const digest = (data: string | Buffer): string => createHash('sha256').update(data).digest('hex').slice(0, 24)
const ledgerKey = (dir: string, part: string, print: string): string => digest(JSON.stringify([dir, part, print]))
/** `enforce` knows a script by its real path alone, which several repos may reach through links. */
const replacedKey = (file: string, print: string): string => digest(JSON.stringify([realPathOf(file), print]))

/** A checkout may have changed the line ends. */
const fingerprint = (bytes: Buffer): string => digest(bytes.toString('latin1').replaceAll('\r\n', '\n'))

/** The fingerprint of one of a copy's files, or those of its entries. */
function printsOf(copy: GateCopy, part: string): string[] {
  if (part === WIRING) return copy.own.map(({ handler }) => signatureOf(handler, copy.dir))
  const contents = contentsOf(join(copy.dir, part))
  return contents ? [fingerprint(contents.bytes)] : []
}

/**
 * Tells a part that is only older than the source's from one with changes of its own: the source has had it, by git or
 * by the ledger. Where the source has no past to ask, the part that most of `others` share is taken to be older,
 * unless it was written later.
 */
export function lineageOf(source: GateCopy, others: () => GateCopy[]): (copy: GateCopy, part: string) => boolean {
  const ledger = memoize(() => new Set(parseJsonLines(readText(statePath(LEDGER)))))
  const pastOf = memoize((part: string) =>
    part === WIRING ? pastWiring(source) : versionsInGit(source.dir, part).map(fingerprint),
  )
  const heldByOthers = memoize((part: string) => others().map((copy) => printsOf(copy, part)))
  return (copy, part) => {
    const present = printsOf(source, part)
    const isCommon = (print: string) => {
      const holders = heldByOthers(part).filter(({ length }) => length > 0)
      const sharing = holders.filter((prints) => prints.includes(print)).length
      const [ours, theirs] = [source, copy].map(({ dir }) => statOrNull(join(dir, part))?.mtimeMs ?? 0)
      return sharing > 1 && sharing > holders.length / 2 && (part === WIRING || Number(theirs) <= Number(ours))
    }
    return printsOf(copy, part).every(
      (print) =>
        present.includes(print) ||
        pastOf(part).includes(print) ||
        ledger().has(ledgerKey(source.dir, part, print)) ||
        ledger().has(replacedKey(join(source.dir, part), print)) ||
        (pastOf(part).length === 0 && isCommon(print)),
    )
  }
}

/** Notes that these repos now hold the source's parts, so that the next rollout from any of them knows its own past. */
export function rememberRollout(source: GateCopy, parts: string[], dirs: string[]): void {
  const keys = parts.flatMap((part) =>
    printsOf(source, part).flatMap((print) => [source.dir, ...dirs].map((dir) => ledgerKey(dir, part, print))),
  )
  ensureStateDir()
  appendLines(statePath(LEDGER), keys)
}

/** Notes what a script holds before it is overwritten, so that a rollout knows its equals elsewhere to be older. */
export function rememberReplaced(script: string): void {
  ensureStateDir()
  appendLines(statePath(LEDGER), [replacedKey(script, fingerprint(readFileSync(script)))])
}

function pastWiring({ dir, hookFiles, own }: GateCopy): string[] {
  const files = hookFiles.filter(({ file }) => own.some(({ handler }) => handler.file === file))
  return files.flatMap((file) =>
    versionsInGit(dir, relative(dir, file.file))
      .flatMap((bytes) => reread(file, bytes.toString()).handlers)
      .map((handler) => signatureOf(handler, dir)),
  )
}

function reread({ agent, allowsComments, source, file }: HookFile, text: string): HookFile {
  const setup = HOOK_SETUPS.find((each) => each.agent === agent)
  const origin = { agent, allowsComments, source, file }
  return setup ? parseOtherHooks(text, origin, setup) : parseJsonHooks(text, origin)
}

/** A file as it is in the index, and as it has been on the way to the commit that is checked out. */
function versionsInGit(dir: string, path: string): Buffer[] {
  const log = ['log', `-${MAX_COMMITS}`, '--format=', '--no-show-signature', '--raw', '--no-abbrev', '--follow']
  const listed = [log, ['ls-files', '--stage']].map((command) => askGit(dir, [...command, '--', path]) ?? '').join('\n')
  const ids = new Set(listed.match(/\b(?!0{40})[\da-f]{40,64}\b/g))
  const batch = ids.size > 0 && askGit(dir, ['cat-file', '--batch'], `${[...ids].join('\n')}\n`)
  const blobs: Buffer[] = []
  for (let at = 0; batch && at < batch.length; ) {
    const start = batch.indexOf('\n', at) + 1
    const size = Number(batch.toString('latin1', at, start).split(' ')[2])
    // An object that a partial clone lacks has a line and no bytes.
    if (size >= 0) blobs.push(batch.subarray(start, start + size))
    at = size >= 0 ? start + size + 1 : start
  }
  return blobs
}
