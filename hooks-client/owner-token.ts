import { randomBytes } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import writeFileAtomic from 'write-file-atomic'
import { ensureStateDir, statePath } from './home'

/** `GATEWATCH_TOKEN`, else the token in `~/.gatewatch`, which is made on first use. */
export function ownerToken(): string {
  const file = statePath('token')
  const known = process.env.GATEWATCH_TOKEN?.trim() || (existsSync(file) && readFileSync(file, 'utf8').trim())
  if (known) return known
  // The prefix lets masking know the token, should an agent ever read it.
  const token = `gatewatch_owner_${randomBytes(32).toString('base64url')}`
  ensureStateDir()
  writeFileAtomic.sync(file, `${token}\n`, { mode: 0o600 })
  return token
}
