import { createCipheriv, createDecipheriv, createHmac, hash, randomBytes } from 'node:crypto'

// Anything may hold the server's port. So a client first asks for proof that the server knows its token, and then seals
// its request under that token: what takes the port a moment later, or relays the proof, gets nothing that it can read.

export const PROOF_PATH = '/api/v1/proof'
export const SEALED_TYPE = 'application/vnd.gatewatch.sealed'

const CIPHER = 'aes-256-gcm'
const IV_BYTES = 12
const TAG_BYTES = 16

/** All that a server keeps of a send-only token. That is 256 random bits, so a slow, salted hash would add nothing. */
export function tokenHash(token: string): string {
  return hash('sha256', token, 'base64url')
}

/** When the token of a sign-in link expires, which it begins with. Null for any other token. */
export function linkExpiry(token: string): number | null {
  return /^\d{13}\.[\w-]{43}$/.test(token) ? Number.parseInt(token, 10) : null
}

/** What is sealed into a request's Authorization header. */
export interface SealedHead {
  token: string
  /** The query string. */
  search: string
  /** The server's own time, from its proof. */
  provedAt: number
}

/** What each sealed part is bound to, so that none can stand in for another. */
export const PART = {
  proof: 'proof',
  head: (method: string, path: string): string => `head ${method} ${path}`,
  body: 'body',
  reply: (status: number): string => `reply ${status}`,
}

/** One proof, one request and its reply, under a key of their own. */
export class Exchange {
  /** Tells a server which of its tokens is meant, and others nothing. */
  readonly mark: string
  private readonly key: Buffer

  constructor(
    hashOfToken: string,
    readonly nonce = randomBytes(16).toString('base64url'),
  ) {
    const derive = (purpose: string): Buffer => createHmac('sha256', hashOfToken).update(`${purpose} ${nonce}`).digest()
    this.mark = derive('mark').toString('base64url')
    this.key = derive('key')
  }

  seal(part: string, plain: string | Uint8Array): Buffer<ArrayBuffer> {
    const iv = randomBytes(IV_BYTES)
    const cipher = createCipheriv(CIPHER, this.key, iv).setAAD(Buffer.from(part))
    return Buffer.concat([iv, cipher.update(plain), cipher.final(), cipher.getAuthTag()])
  }

  /** Null unless it was sealed in this exchange, as this part. */
  open(part: string, sealed: Uint8Array): Buffer<ArrayBuffer> | null {
    try {
      const decipher = createDecipheriv(CIPHER, this.key, sealed.subarray(0, IV_BYTES), { authTagLength: TAG_BYTES })
      decipher.setAAD(Buffer.from(part)).setAuthTag(sealed.subarray(-TAG_BYTES))
      return Buffer.concat([decipher.update(sealed.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()])
    } catch {
      return null
    }
  }
}

/** The Authorization header of an exchange. The request for the proof has no head. */
export interface Greeting {
  nonce: string
  mark: string
  /** Where the token is that of a printed link: when it expires, from which the server works it out. */
  expiry: number
  head: Buffer
}

export function writeGreeting({ nonce, mark }: Exchange, token: string, head?: Buffer): string {
  return `Sealed ${nonce}.${mark}.${linkExpiry(token) ?? ''}.${head?.toString('base64url') ?? ''}`
}

export function readGreeting(header: string | null): Greeting | null {
  const [, nonce, mark = '', expiry = '', head = ''] =
    /^Sealed ([\w-]+)\.([\w-]+)\.(\d*)\.([\w-]*)$/.exec(header ?? '') ?? []
  return nonce ? { nonce, mark, expiry: Number(expiry), head: Buffer.from(head, 'base64url') } : null
}
