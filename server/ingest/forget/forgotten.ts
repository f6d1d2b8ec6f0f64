import { createHmac, randomUUID } from 'node:crypto'
import { groupBy } from '@/core/group-by'
import { spellingsOf } from '@/core/masking/erase'
import type { TextMap } from '@/core/masking/map-texts'
import { FORGOTTEN } from '@/core/vocabulary'
import type { Store } from '@/server/store/database/database'
import { eb, listOf } from '@/server/store/database/expressions'
import { insertRows, replacing, sent } from '@/server/store/database/insert'
import { readSetting, writeSetting } from '@/server/store/database/settings'

type Kind = 'session' | 'entry' | 'repo' | 'text'
type Print = { hash: string; chars: number; sum: number }

export const FOR_EVER = Number.MAX_SAFE_INTEGER

const SALT = 'forgottenSalt'
const BASE = 0x01000193
/** A sum of 20 bits sends one place in a million to be hashed. */
const SUM_SHIFT = 12

/** Calls `visit` with the checksum of each stretch of `chars` characters, each worked out from the one before. */
function rollSums(text: string, chars: number, visit: (sum: number, at: number) => void): void {
  let sum = 0
  let leaving = BASE
  for (let i = 0; i < text.length; i++) {
    sum = Math.imul(sum + text.charCodeAt(i), BASE)
    if (i < chars) leaving = Math.imul(leaving, BASE)
    else sum = (sum - Math.imul(text.charCodeAt(i - chars), leaving)) | 0
    if (i >= chars - 1) visit(sum >>> SUM_SHIFT, i - chars + 1)
  }
}

/** What the owner has had forgotten. It can tell a thing when it sees it again, and cannot say what it was. */
export class Forgotten {
  private constructor(
    private readonly db: Store,
    private readonly salt: string,
  ) {}

  /** Null where nothing ever was. */
  static async read(db: Store): Promise<Forgotten | null> {
    const salt = await readSetting(db, SALT)
    return salt === null ? null : new Forgotten(db, salt)
  }

  static async open(tx: Store): Promise<Forgotten> {
    const salt = (await readSetting(tx, SALT)) ?? randomUUID()
    await writeSetting(tx, SALT, salt)
    return new Forgotten(tx, salt)
  }

  /** Keeps out what happened under these ids up to a time. */
  async add(kind: Exclude<Kind, 'text'>, ids: readonly string[], until = FOR_EVER): Promise<void> {
    const rows = [...new Set(ids)].map((id) => ({ kind, hash: this.hashOf(id), until, chars: 0, sum: 0 }))
    const isLater = eb('Forgotten.until', '<', sent('Forgotten', 'until'))
    await insertRows(this.db, 'Forgotten', rows, (insert) =>
      insert.onConflict((row) =>
        row.columns(['kind', 'hash']).doUpdateSet(replacing('Forgotten', 'until')).where(isLater),
      ),
    )
  }

  async addText(text: string): Promise<void> {
    const rows: (Print & { kind: Kind })[] = []
    for (const spelling of spellingsOf(text)) {
      const chars = spelling.length
      rollSums(spelling, chars, (sum) => rows.push({ kind: 'text', hash: this.hashOf(spelling), chars, sum }))
    }
    await insertRows(this.db, 'Forgotten', rows, (insert) => insert.onConflict((row) => row.doNothing()))
  }

  /** Of these ids, those that were forgotten, each with the time up to which it was. */
  async among(kind: Exclude<Kind, 'text'>, ids: readonly string[]): Promise<Map<string, number>> {
    const byHash = new Map([...new Set(ids)].map((id) => [this.hashOf(id), id]))
    const rows = await this.db.sql
      .selectFrom('Forgotten')
      .select(['hash', 'until'])
      .where('kind', '=', kind)
      .where('hash', 'in', listOf(this.db, [...byHash.keys()]))
      .execute()
    return new Map(rows.map(({ hash, until }) => [byHash.get(hash) as string, until]))
  }

  /** Replaces every forgotten text. Null where there is none. */
  async eraser(): Promise<TextMap | null> {
    const prints = await this.db.sql
      .selectFrom('Forgotten')
      .select(['hash', 'chars', 'sum'])
      .where('kind', '=', 'text')
      .orderBy('chars', 'desc')
      .execute()
    if (prints.length === 0) return null
    const lengths = [...groupBy(prints, ({ chars }) => chars).values()]
    return (text) => lengths.reduce((left, alike) => this.without(alike, left), text)
  }

  /** The prints are all of one length. */
  private without(prints: [Print, ...Print[]], text: string): string {
    const [{ chars }] = prints
    if (text.length < chars) return text
    let result = ''
    let copied = 0
    rollSums(text, chars, (sum, at) => {
      for (const print of prints) {
        if (print.sum !== sum || at < copied || print.hash !== this.hashOf(text.slice(at, at + chars))) continue
        result += text.slice(copied, at) + FORGOTTEN
        copied = at + chars
      }
    })
    return result + text.slice(copied)
  }

  private hashOf(text: string): string {
    return createHmac('sha256', this.salt).update(text).digest('base64url').slice(0, 22)
  }
}
