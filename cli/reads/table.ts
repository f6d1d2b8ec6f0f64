import { maxBy, sumBy } from 'es-toolkit'
import widthOf from 'fast-string-width'
import { colors, oneLine } from '../terminal'

export interface Column<Row> {
  header: string
  cell(row: Row): string
  numeric?: boolean
  /** Free text, which is cut so that a row fits the terminal. */
  shrinks?: boolean
  paint?(row: Row): (text: string) => string
}

const GAP = '  '
const MOST_CHARS = 140
const LEAST_WIDTH = 16

function cutTo(width: number, text: string): string {
  if (widthOf(text) <= width) return text
  const kept = [...text].slice(0, width - 1)
  while (widthOf(kept.join('')) >= width) kept.pop()
  return `${kept.join('')}…`
}

/** One line for each row, whatever its cells hold. */
export function formatTable<Row>(
  columns: Column<Row>[],
  rows: readonly Row[],
  room = Number.POSITIVE_INFINITY,
): string {
  const laid = columns.map((column) => {
    const cells = [column.header.toUpperCase(), ...rows.map((row) => oneLine(column.cell(row), MOST_CHARS))]
    return { ...column, cells, width: cells.reduce((most, cell) => Math.max(most, widthOf(cell)), 0) }
  })
  for (let over = sumBy(laid, ({ width }) => width + GAP.length) - GAP.length - room; over > 0; over--) {
    const shrinking = laid.filter(({ shrinks, width }) => shrinks && width > LEAST_WIDTH)
    const widest = maxBy(shrinking, ({ width }) => width)
    if (widest) widest.width--
  }
  const lines = [null, ...rows].map((row, at) =>
    laid.map(({ cells, width, numeric, paint }) => {
      const text = cutTo(width, cells[at] as string)
      const painted = (row === null ? colors.dim : (paint?.(row) ?? String))(text)
      const padding = ' '.repeat(width - widthOf(text))
      return numeric ? padding + painted : painted + padding
    }),
  )
  return lines.map((cells) => cells.join(GAP).trimEnd()).join('\n')
}
