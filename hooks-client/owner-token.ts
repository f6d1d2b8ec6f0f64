import { randomBytes } from 'node:crypto'
import { keptOrMade } from './state-file'

/** The prefix lets masking know the token, should an agent ever read it. */
const newToken = (): string => `gatewatch_owner_${randomBytes(32).toString('base64url')}`

/** `GATEWATCH_TOKEN`, else the token in `~/.gatewatch`, which is made on first use. */
export function ownerToken(): string {
  return process.env.GATEWATCH_TOKEN?.trim() || keptOrMade('token', newToken)
}
