import { Check, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { plural } from '@/domain/format'
import { type RepoTestDetail, repoTestStatus } from '@/domain/gate-tests/test-status'
import { Code, Prose } from '../ui/code'
import { Time } from '../ui/time'
import { TestStatusTag } from './test-status-tag'

function Case({ name, expect, failure, file, line }: RepoTestDetail['cases'][number]): ReactNode {
  return (
    <li className="flex gap-2">
      {failure ? (
        <X size={14} role="img" aria-label="failed" className="mt-[3px] shrink-0 text-bad" />
      ) : (
        <Check size={14} role="img" aria-label="passed" className="mt-[3px] shrink-0 text-good" />
      )}
      <span className="w-20 shrink-0 text-muted">{expect.replaceAll('-', ' ')}</span>
      <div className="wrap-anywhere min-w-0">
        {name}
        {failure && (
          <p className="whitespace-pre-line text-muted text-xs">
            <Code>
              {file}:{line}
            </Code>{' '}
            <Prose text={failure} />
          </p>
        )}
      </div>
    </li>
  )
}

function Probes({ probes }: Pick<RepoTestDetail, 'probes'>): ReactNode {
  if (!probes?.length) return null
  const through = probes.filter(({ gotThrough }) => gotThrough)
  return (
    <div className="mt-3">
      <p className={through.length > 0 ? 'font-medium text-caution' : 'text-muted'}>
        {through.length} of {plural(probes.length, 'probe')} got through
      </p>
      <ul className="mt-1 space-y-1">
        {through.map((probe, i) => (
          <li key={i} className="wrap-anywhere">
            {probe.case} <span className="text-muted">· {probe.variation}</span>
          </li>
        ))}
      </ul>
    </div>
  )
}

/** One repo's last test: its counts in a line, and its cases folded below unless something is wrong. */
export function RepoTestResult({ test }: { test: RepoTestDetail }): ReactNode {
  const { repo, ranAt, mustFire, mustPass, failed, gaps, cases, probes } = test
  const failuresFirst = cases.toSorted((a, b) => Number(!a.failure) - Number(!b.failure))
  return (
    <details open={failed + gaps > 0} className="border-t px-5 py-3">
      <summary>
        <span className="wrap-anywhere mr-3 ml-1 font-medium">{repo}</span>
        <span className="mr-3 align-[-2px]">
          <TestStatusTag status={repoTestStatus(test)} />
        </span>
        <span className="text-muted max-sm:mt-1 max-sm:block">
          {plural(cases.length, 'case')}: {mustFire} must fire, {mustPass} must pass
          {failed > 0 && `; ${failed} failed`} · <Time at={ranAt} />
        </span>
      </summary>
      <ul className="mt-3 space-y-1.5">
        {failuresFirst.map((result) => (
          <Case key={`${result.file}:${result.line}:${result.name}`} {...result} />
        ))}
      </ul>
      <Probes probes={probes} />
    </details>
  )
}
