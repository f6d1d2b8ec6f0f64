import { randomBytes, randomUUID } from 'node:crypto'
import writeFileAtomic from 'write-file-atomic'
import { ensureStateDir, statePath } from './home'
import { readText } from './shared-files'

/** Replaces a file in `~/.gatewatch` with one line, at one stroke and for this user alone. */
export function writeStateFile(name: string, line: string): void {
  ensureStateDir()
  writeFileAtomic.sync(statePath(name), `${line}\n`, { mode: 0o600 })
}

/** Writes, syncs and renames, and only what has changed: these files are run, and may be at any moment. */
export function replaceProgram(path: string, text: string, mode = 0o600): void {
  if (readText(path) !== text) writeFileAtomic.sync(path, text, { mode })
}

/** The word in a file of `~/.gatewatch`. It is made on first use, and again if the file was emptied. */
export function keptOrMade(name: string, make: () => string): string {
  const kept = readText(statePath(name))?.trim()
  if (kept) return kept
  const made = make()
  writeStateFile(name, made)
  return made
}

/** The prefix lets masking know the token, should an agent ever read it. */
const newToken = (): string => `gatewatch_owner_${randomBytes(32).toString('base64url')}`

/** `GATEWATCH_TOKEN`, else the token in `~/.gatewatch`, which is made on first use. */
export function ownerToken(): string {
  return process.env.GATEWATCH_TOKEN?.trim() || keptOrMade('token', newToken)
}

/** Two machines can hold one path with different settings. A laptop's host name changes with its network. */
export function machineId(): string {
  return keptOrMade('machine-id', randomUUID)
}
