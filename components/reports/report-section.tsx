import type { ReactNode } from 'react'
import { Prose } from '../ui/code'
import type { Item, Section, TableCell } from './section'

/** Shows its children, as a link to the dashboard where there is one to link to. */
export type Linker = (props: { href: string | undefined; children: ReactNode }) => ReactNode

function Meter({ rate, interval: [low, high] }: NonNullable<TableCell['meter']>): ReactNode {
  const at = (proportion: number): number => 3 + 64 * proportion
  return (
    <svg className="meter" width="70" height="10" aria-hidden="true">
      <path d={`M${at(0)} 5H${at(1)}`} className="track" />
      <path d={`M${at(low)} 5H${at(high)}`} className="interval" />
      <circle cx={at(rate)} cy="5" r="2.5" />
    </svg>
  )
}

function ListItem({ item, To }: { item: Item; To: Linker }): ReactNode {
  const { tag, tone = 'note', name, href, prose, code, quote, note } = item
  return (
    <li>
      <span className={`tag ${tone}`}>{tag}</span>
      <div>
        <p>
          <b>
            <To href={href}>{name}</To>
          </b>{' '}
          {code && <code>{code}</code>} {prose && <Prose text={prose} />} {quote && <q>{quote}</q>}
        </p>
        {note && (
          <small>
            <Prose text={note} />
          </small>
        )}
      </div>
    </li>
  )
}

function Row({ cells, To }: { cells: TableCell[]; To: Linker }): ReactNode {
  return (
    <tr>
      {cells.map(({ text, note, href, meter }, column) => (
        <td key={column}>
          {meter && <Meter {...meter} />}
          <span>
            <To href={href}>{text}</To>
          </span>
          {note && <small>{note}</small>}
        </td>
      ))}
    </tr>
  )
}

export function ReportSection({ section, To }: { section: Section; To: Linker }): ReactNode {
  const { title, hint, items = [], table, footnote } = section
  return (
    <section>
      <header>
        <h2>{title}</h2>
        {hint && <small>{hint}</small>}
      </header>
      {items.length > 0 && (
        <ul>
          {items.map((item, i) => (
            <ListItem key={i} item={item} To={To} />
          ))}
        </ul>
      )}
      {table && table.rows.length > 0 && (
        <table className={table.rows.some(([name]) => name?.note) ? 'roomy' : 'tight'}>
          <thead>
            <tr>
              {table.columns.map((column) => (
                <th key={column} scope="col">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map((cells, i) => (
              <Row key={i} cells={cells} To={To} />
            ))}
          </tbody>
        </table>
      )}
      {footnote && <p className="footnote">{footnote}</p>}
    </section>
  )
}
