import { hash } from 'node:crypto'

export function shortHash(data: string | Uint8Array): string {
  return hash('sha256', data, 'base64url').slice(0, 16)
}
