import type { ReactNode } from 'react'
import type { SettingsFinding } from '@/domain/findings/rules/misconfigured'
import { formatNames, plural } from '@/domain/format'
import type { NextStep } from '@/domain/next-step'
import { Card, CardNote } from '../ui/card'
import { Code, Prose } from '../ui/code'
import { CommandToRun } from '../ui/command-to-run'
import { ListPager } from '../ui/list-controls'
import { pageOf } from '../ui/list-page'
import { SeverityIcon } from '../ui/severity'

const MOST_PLACES = 20

interface Props {
  findings: (SettingsFinding & { command: NextStep | null })[]
  scanned: number
}

export function SettingsFindings({ findings, scanned }: Props): ReactNode {
  const { rows, state } = pageOf('findings', findings)
  const hint = (
    <>
      The same checks as <Code>gatewatch doctor</Code>. A finding closes at the first scan after you fix it.
    </>
  )
  return (
    <Card title={`${plural(scanned, 'repo')} scanned`} hint={hint} flush>
      {findings.length === 0 && (
        <CardNote>
          <Prose
            text={
              scanned > 0
                ? 'Nothing is wrong.'
                : 'No settings have been read yet. Run `gatewatch install` in one of your repos.'
            }
          />
        </CardNote>
      )}
      <ul>
        {rows.map(({ key, severity, gate, message, fix, places, command }) => (
          <li key={key} id={key} className="flex scroll-mt-20 gap-3 border-t px-5 py-3 target:bg-accent/5">
            <span className="pt-0.5">
              <SeverityIcon severity={severity} />
            </span>
            <div className="wrap-anywhere flex min-w-0 flex-col gap-1.5">
              <p>
                <span className="font-semibold">{gate}</span> <Prose text={message} />
              </p>
              <p className="text-muted">
                <Prose text={fix} />
              </p>
              <CommandToRun step={command} />
              {places.slice(0, MOST_PLACES).map(({ file, line, gate: name, repos }) => (
                <p key={`${file} ${line} ${name}`} className="text-muted text-xs">
                  <Code>
                    {file}:{line}
                  </Code>{' '}
                  {gate === null && name && `${name}, `}in {formatNames(repos, 20)}
                </p>
              ))}
              {places.length > MOST_PLACES && (
                <p className="text-muted text-xs">and in {plural(places.length - MOST_PLACES, 'more place')}</p>
              )}
            </div>
          </li>
        ))}
      </ul>
      <ListPager state={state} />
    </Card>
  )
}
