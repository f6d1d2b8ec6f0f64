import { CircleCheck, CircleMinus, Flag as FlagIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { type Flag, type FlagStatus, flagLink, flagWords } from '@/domain/flags/flag'
import { FilterLink } from '../ui/filter-link'
import { Time } from '../ui/time'

const LOOKS = {
  open: { Icon: FlagIcon, colour: 'text-caution' },
  fixed: { Icon: CircleCheck, colour: 'text-good' },
  dismissed: { Icon: CircleMinus, colour: 'text-muted' },
}

export function FlagStatusTag({ status }: { status: FlagStatus }): ReactNode {
  const { Icon, colour } = LOOKS[status]
  return (
    <span className={`inline-flex items-center gap-1.5 font-medium ${colour}`}>
      <Icon size={14} aria-hidden />
      {status}
    </span>
  )
}

export function FlagList({ flags }: { flags: Flag[] }): ReactNode {
  return (
    <ul>
      {flags.map(({ id, gate, kind, reason, status, changes, changedAt }) => (
        <li key={id} className="flex flex-wrap items-start gap-x-4 gap-y-1 border-t px-5 py-3">
          <span className="w-24">
            <FlagStatusTag status={status} />
          </span>
          <div className="wrap-anywhere min-w-0 flex-1 basis-64">
            <FilterLink href={flagLink(id)} className="quiet-link font-medium">
              {gate} is {flagWords(kind)}
            </FilterLink>
            <p className="line-clamp-2 text-muted">{reason}</p>
          </div>
          <div className="text-muted text-xs leading-5 sm:text-right">
            <Time at={changedAt} />
            {status === 'open' && changes.length > 0 && (
              <FilterLink href={flagLink(id)} className="link block font-medium">
                The gate has changed. Is it fixed?
              </FilterLink>
            )}
          </div>
        </li>
      ))}
    </ul>
  )
}
