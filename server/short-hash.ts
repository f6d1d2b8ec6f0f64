import { hash } from 'node:crypto'

export function shortHash(text: string): string {
  return hash('sha256', text, 'base64url').slice(0, 16)
}
