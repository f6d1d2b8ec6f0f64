import sql, { raw } from 'sql-template-tag'
import { insertRows } from './bulk'
import type { Store } from './database'

type Numbers = Record<string, number>

interface Cell<Key> {
  key: Key
  amounts: Numbers
  times: Numbers
}

/** Of the times in a cell, this one keeps its earliest value; the others keep their latest. */
const EARLIEST = 'firstAt'

/** Sums by key, on their way to a table of sums. Fields are named after its columns. */
export class Sums<Key extends Record<string, string | number>> {
  private readonly cells = new Map<string, Cell<Key>>()

  add(key: Key, amounts: Numbers, times: Numbers = {}): void {
    const id = Object.values(key).join('\0')
    const cell = this.cells.get(id)
    if (!cell) {
      this.cells.set(id, { key, amounts, times })
      return
    }
    for (const name in amounts) cell.amounts[name] = (cell.amounts[name] ?? 0) + (amounts[name] ?? 0)
    for (const name in times)
      cell.times[name] = Math[name === EARLIEST ? 'min' : 'max'](cell.times[name] ?? 0, times[name] ?? 0)
  }

  changes(): Cell<Key>[] {
    return [...this.cells.values()].filter(({ amounts }) => Object.values(amounts).some((amount) => amount !== 0))
  }

  async addTo(tx: Store, table: string): Promise<void> {
    const changes = this.changes()
    if (!changes[0]) return
    const { key, amounts, times } = changes[0]
    const sums = Object.keys(amounts).map((name) => `"${name}" = "${table}"."${name}" + excluded."${name}"`)
    const bounds = Object.keys(times).map((name) => {
      const [held, sent] = [`"${table}"."${name}"`, `excluded."${name}"`]
      return `"${name}" = CASE WHEN ${sent} ${name === EARLIEST ? '<' : '>'} ${held} THEN ${sent} ELSE ${held} END`
    })
    const columns = Object.keys(key).map((name) => `"${name}"`)
    const tail = sql`ON CONFLICT (${raw(columns.join(', '))}) DO UPDATE SET ${raw([...sums, ...bounds].join(', '))}`
    const rows = changes.map((cell) => ({ ...cell.key, ...cell.amounts, ...cell.times }))
    await insertRows(tx, table, rows, { tail })
  }
}
