import type { Store } from './database'
import { adding, greatest, least, upsertRows } from './insert'
import type { Row, Tables } from './tables'

type Numbers<Name extends string> = Partial<Record<Name, number>>

interface Sum<Key, Name extends string> {
  key: Key
  amounts: Numbers<Name>
  times: Numbers<Name>
}

/** Of the times in a cell, this one keeps its earliest value; the others keep their latest. */
const EARLIEST: string = 'firstAt'

/** Sums by key. */
export class Sums<Key extends object, Name extends string> {
  private readonly cells = new Map<string, Sum<Key, Name>>()

  add(key: Key, amounts: Numbers<Name>, times: Numbers<Name> = {}): void {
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

  changes(): Sum<Key, Name>[] {
    return [...this.cells.values()].filter(({ amounts }) => Object.values(amounts).some((amount) => amount !== 0))
  }
}

/** Sums on their way to a table of sums. Fields are named after its columns. */
export class TableSums<Table extends keyof Tables> extends Sums<Partial<Row<Table>>, keyof Tables[Table] & string> {
  constructor(private readonly table: Table) {
    super()
  }

  async addTo(tx: Store): Promise<void> {
    const { table } = this
    const changes = this.changes()
    if (!changes[0]) return
    const names = (fields: object) => Object.keys(fields) as (keyof Tables[Table] & string)[]
    const { key, amounts, times } = changes[0]
    const bounds = names(times).map((name) => (name === EARLIEST ? least : greatest)(table, name))
    const merged = Object.assign({}, adding(table, ...names(amounts)), ...bounds)
    // `add` has checked the names.
    const rows = changes.map((cell) => ({ ...cell.key, ...cell.amounts, ...cell.times }) as never)
    await upsertRows(tx, table, rows, names(key), merged)
  }
}
