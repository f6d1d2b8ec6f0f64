import { CircleCheck, CircleDashed } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Findings, ListedFinding } from '@/domain/findings/finding'
import { subjectWords, whereWords } from '@/domain/findings/finding-words'
import { formatManyNames, plural } from '@/domain/format'
import { Card } from '../ui/card'
import { Prose } from '../ui/code'
import { CommandToRun } from '../ui/command-to-run'
import { ExportMenu } from '../ui/export-menu'
import { FilterLink } from '../ui/filter-link'
import { PagedFold } from '../ui/folded-list'
import { GateLink } from '../ui/gate-link'
import { SeverityIcon } from '../ui/severity'
import { DayOf } from '../ui/time'
import { DismissButton, RestoreButton } from './dismiss-buttons'

const SHOWN = 5

function FindingItem({ finding }: { finding: ListedFinding }): ReactNode {
  const { key, severity, gate, gateId, message, fix, evidence, repos, since, dismissal, command } = finding
  return (
    <li className="flex gap-3 border-t px-5 py-3">
      <span className="pt-0.5">
        <SeverityIcon severity={severity} />
      </span>
      <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-6 gap-y-1.5">
        <div className="wrap-anywhere min-w-0 flex-1 basis-96">
          <p>
            {gateId === null ? (
              <span className="font-semibold">{gate}</span>
            ) : (
              <GateLink id={gateId} name={gate} className="font-semibold" />
            )}{' '}
            <Prose text={message} />
          </p>
          <p className="mt-0.5 text-muted text-xs leading-5">
            {dismissal ? `Dismissed: ${dismissal.reason}` : <Prose text={fix} />}{' '}
            <span title={formatManyNames(repos)}>{whereWords(finding)}</span>
            {since && (
              <>
                {' '}
                Seen since <DayOf at={Date.parse(since)} />.
              </>
            )}
          </p>
          <CommandToRun step={command} className="mt-1" />
        </div>
        <div className="flex flex-wrap gap-x-4 text-xs">
          {evidence.map(({ label, href }) => (
            <FilterLink key={href} href={href} className="link font-medium">
              {label}
            </FilterLink>
          ))}
          {dismissal ? <RestoreButton findingKey={key} /> : <DismissButton findingKey={key} />}
        </div>
      </div>
    </li>
  )
}

function itemsOf(findings: ListedFinding[]): ReactNode[] {
  return findings.map((finding) => <FindingItem key={`${finding.key} ${finding.repos}`} finding={finding} />)
}

/** The worst few findings, with the rest, the notes and the dismissed folded away. */
export function FindingList({
  findings: { open, dismissed },
  gateId,
}: {
  findings: Findings
  gateId?: number
}): ReactNode {
  const problems = open.filter((finding) => finding.severity !== 'note')
  const notes = open.filter((finding) => finding.severity === 'note')
  // On a gate's own screen, notes with nothing above them are the news.
  const [listed, folded] = gateId !== undefined && problems.length === 0 ? [notes, []] : [problems, notes]
  const setAside = dismissed.filter((finding) => finding.severity !== 'note').length
  const rest = listed.slice(SHOWN)
  return (
    <Card
      title="Needs you"
      action={open.length > 0 && <ExportMenu table="findings" query={{ gateId }} />}
      hint={
        problems.length > 0 &&
        `${plural(problems.length, 'finding')}${problems.length > 1 ? ', most harmful first' : ''}. Only runs of a gate’s current version count.`
      }
      flush
    >
      {listed.length === 0 && (
        <p className="flex items-center gap-3 px-5 pb-4 text-muted">
          {setAside > 0 ? (
            <CircleDashed size={16} aria-hidden />
          ) : (
            <CircleCheck size={16} aria-hidden className="text-good" />
          )}
          {setAside > 0
            ? `Nothing new. You have dismissed ${plural(setAside, 'problem')} that still ${setAside > 1 ? 'stand' : 'stands'}.`
            : 'Nothing. No errors or warnings in this range.'}
        </p>
      )}
      <ul>{itemsOf(listed.slice(0, SHOWN))}</ul>
      <PagedFold list="findings" summary={`${rest.length} more: ${subjectWords(rest)}`} items={itemsOf(rest)} />
      <PagedFold list="notes" summary={plural(folded.length, 'note')} items={itemsOf(folded)} />
      <PagedFold list="dismissed" summary={`${dismissed.length} dismissed`} items={itemsOf(dismissed)} />
    </Card>
  )
}
