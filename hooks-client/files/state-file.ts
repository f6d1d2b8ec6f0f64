import { randomBytes, randomUUID } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import writeFileAtomic from 'write-file-atomic'
import { ensureStateDir, statePath } from './home'

/** Replaces a file in `~/.gatewatch` with one line, at one stroke and for this user alone. */
export function writeStateFile(name: string, line: string): void {
  ensureStateDir()
  writeFileAtomic.sync(statePath(name), `${line}\n`, { mode: 0o600 })
}

/** The word in a file of `~/.gatewatch`. It is made on first use, and again if the file was emptied. */
export function keptOrMade(name: string, make: () => string): string {
  const kept = existsSync(statePath(name)) && readFileSync(statePath(name), 'utf8').trim()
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
