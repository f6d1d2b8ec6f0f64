import type { ReactNode } from 'react'
import { agent } from '@/core/agents'
import type { Coverage } from '@/domain/coverage/coverage'
import { formatNames, plural } from '@/domain/format'
import { Card, CardNote } from '../ui/card'
import { Code } from '../ui/code'
import { ExportMenu } from '../ui/export-menu'
import { FoldedList, ListCard } from '../ui/folded-list'
import { GateName, RepoNames } from './names'

const MOST_LISTED = 50

function Row({ children, detail, amount }: { children: ReactNode; detail: ReactNode; amount: string }): ReactNode {
  return (
    <li className="flex items-baseline justify-between gap-4 border-t px-5 py-2.5">
      <div className="wrap-anywhere min-w-0">
        {children}
        <p className="mt-0.5 text-muted text-xs">{detail}</p>
      </div>
      <span className="whitespace-nowrap tabular-nums">{amount}</span>
    </li>
  )
}

export function UnguardedList({
  unguarded,
  hasActivity,
  scanned,
}: Pick<Coverage, 'unguarded' | 'hasActivity' | 'scanned'>): ReactNode {
  const items = unguarded.slice(0, MOST_LISTED).map(({ kind, name, tools, effect, calls, repos }) => (
    <Row
      key={`${kind} ${name}`}
      amount={plural(calls, 'call')}
      detail={
        <>
          <span className={effect === 'changes things' ? 'font-medium text-caution' : undefined}>{effect}</span> ·{' '}
          <RepoNames repos={repos} />
          {tools.length > 0 && ` · ${formatNames(tools)}`}
        </>
      }
    >
      <span className="font-medium">{name}</span> {kind !== 'tool' && <span className="text-muted">{kind}</span>}
    </Row>
  ))
  const isKnown = hasActivity && scanned > 0
  return (
    <Card
      title="Unguarded activity"
      action={items.length > 0 && <ExportMenu table="coverage" query={{ view: 'unguarded' }} />}
      hint="Calls that none of today’s guards matches. What changes things comes first."
      flush
    >
      <FoldedList list="unguarded" items={items} />
      {items.length === 0 && (
        <CardNote>
          {isKnown ? (
            'A guard matches every tool that was called.'
          ) : (
            <>
              This needs transcripts and settings. Run <Code>gatewatch</Code> where the agents work.
            </>
          )}
        </CardNote>
      )}
    </Card>
  )
}

export function SideDoorList({ sideDoors }: Pick<Coverage, 'sideDoors'>): ReactNode {
  const items = sideDoors.slice(0, MOST_LISTED).map(({ file, gate, isProtected, calls, repos }) => (
    <Row
      key={`${gate.id} ${file}`}
      amount={plural(calls, 'write')}
      detail={
        <>
          {isProtected ? <span className="font-medium text-caution">protected by</span> : 'unseen by'}{' '}
          <GateName gate={gate} /> · <RepoNames repos={repos} />
        </>
      }
    >
      <Code>{file}</Code>
    </Row>
  ))
  return (
    <ListCard
      title={`Written through ${agent.shellTool}`}
      action={<ExportMenu table="coverage" query={{ view: 'shell-writes' }} />}
      hint="A guard checks edits of these files, but does not see the shell."
      list="shell-writes"
      items={items}
      shown={Math.max(3, sideDoors.filter(({ isProtected }) => isProtected).length)}
    />
  )
}
