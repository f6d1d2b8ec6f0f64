import type { ReactNode } from 'react'
import { type Matrix, wiredCount } from '@/domain/coverage/matrix'
import type { Params } from '@/domain/filter'
import { carryFilter, href, links } from '@/domain/links'
import { Card } from '../ui/card'
import { ExportMenu } from '../ui/export-menu'
import { FilterLink } from '../ui/filter-link'
import { ScrollRegion } from '../ui/scroll-region'
import { CELL_LOOKS, CellLegend, CellMark } from './cell-mark'

type Axis = 'repo' | 'persona'

const HINTS = {
  repo: 'Each mark leads to that gate in that repo.',
  persona: 'The worst state among the repos where the persona works. 1/2 means that one of its two repos has the gate.',
}
/** Up to this many columns have room for level headings. */
const FEW_COLUMNS = 6

export function CoverageMatrix({ matrix, by, query }: { matrix: Matrix; by: Axis; query: Params }): ReactNode {
  const { columns, rows } = matrix
  const title = `Gates by ${by}`
  // Hundreds of cells: plain links, so that none of them is a component in the browser.
  const current = new URL(href('/', query), 'http://localhost').searchParams
  const heading = columns.length > FEW_COLUMNS ? 'max-h-32 rotate-180 [writing-mode:vertical-rl]' : 'max-w-36'
  return (
    <Card
      title={title}
      hint={HINTS[by]}
      action={
        <div className="flex items-center gap-4">
          <ExportMenu table="coverage" query={{ view: `${by}s` }} />
          <AxisSwitch by={by} />
        </div>
      }
      flush
    >
      <ScrollRegion label={title}>
        <table className="w-full border-collapse tabular-nums">
          <thead className="font-medium text-muted text-xs">
            <tr className="align-bottom">
              <th scope="col" className="sticky left-0 z-10 bg-surface py-2 pl-5 text-left font-medium">
                Gate
              </th>
              {columns.map((column) => (
                <th key={column} scope="col" title={column} className="px-0.5 py-2 font-medium">
                  <span className={`inline-block truncate align-bottom ${heading}`}>{column}</span>
                </th>
              ))}
              <th scope="col" className="py-2 pr-5 pl-3 text-right font-medium">
                Has it
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ gate, cells }) => (
              <tr key={gate.id} className="group border-t hover:bg-sunken">
                <th
                  scope="row"
                  className="sticky left-0 w-px bg-surface py-1.5 pr-3 pl-5 text-left font-normal group-hover:bg-sunken"
                >
                  <div className="flex w-32 items-baseline gap-x-2 max-md:flex-col md:w-72">
                    <FilterLink
                      href={links.gate(gate.id)}
                      title={gate.name}
                      className="quiet-link max-w-full truncate font-medium"
                    >
                      {gate.name}
                    </FilterLink>
                    <span className="text-muted text-xs">{gate.event}</span>
                  </div>
                </th>
                {cells.map(({ state, detail, share }, i) => {
                  const label = `${columns[i]}: ${CELL_LOOKS[state].label}`
                  const mark = <CellMark state={state} share={share} />
                  const words = { 'aria-label': `${gate.name}, ${label}`, title: `${label}. ${detail}` }
                  return (
                    <td key={columns[i]} className="px-0.5 text-center">
                      {state === 'absent' ? (
                        <span role="img" {...words}>
                          {mark}
                        </span>
                      ) : (
                        <a href={carryFilter(links.gate(gate.id, { [by]: columns[i] }), current)} {...words}>
                          {mark}
                        </a>
                      )}
                    </td>
                  )
                })}
                <td className="w-px whitespace-nowrap pr-5 pl-3 text-right text-muted text-xs">
                  {wiredCount(cells)} of {cells.length}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollRegion>
      <CellLegend />
    </Card>
  )
}

function AxisSwitch({ by }: { by: Axis }): ReactNode {
  return (
    <nav aria-label="Columns" className="flex rounded-lg bg-sunken p-0.5 font-medium text-xs">
      {(['repo', 'persona'] as const).map((axis) => (
        <FilterLink
          key={axis}
          href={href('/coverage', { by: axis === 'persona' ? axis : null })}
          scroll={false}
          aria-current={axis === by ? 'page' : undefined}
          className={`rounded-md px-3 py-1.5 ${axis === by ? 'bg-surface shadow-xs' : 'text-muted hover:text-ink'}`}
        >
          By {axis}
        </FilterLink>
      ))}
    </nav>
  )
}
