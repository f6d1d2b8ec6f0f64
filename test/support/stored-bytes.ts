import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { unpackLines } from '@/core/packs/codec'
import { POSTGRES } from './postgres'
import { storedRows } from './stored-rows'

/** Read by another process: closing a file here would drop this one's locks on it. */
function bytesOf(file: string) {
  return existsSync(file) ? execFileSync('cat', [file], { maxBuffer: 2 ** 30 }) : Buffer.alloc(0)
}

/** Where a text is, in any case: the tables that hold it, packed inputs included, and SQLite's file and log. */
export async function placesHolding(url: string, text: string) {
  const rows = await storedRows(url)
  const unpacked = (row: string) => {
    const { body } = Object.fromEntries(JSON.parse(row))
    return body ? unpackLines(Buffer.from(body, 'hex')) : []
  }
  const places = { ...rows, InputPack: rows.InputPack?.flatMap(unpacked) ?? [] }
  const files = POSTGRES ? {} : { file: [bytesOf(url)], log: [bytesOf(`${url}-wal`)] }
  return Object.entries({ ...places, ...files })
    .filter(([, held]) => held.join('\n').toLowerCase().includes(text.toLowerCase()))
    .map(([place]) => place)
}
