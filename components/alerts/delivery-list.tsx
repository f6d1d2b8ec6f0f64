import type { ReactNode } from 'react'
import type { AlertDelivery } from '@/domain/alerts/webhook'
import { formatTimes } from '@/domain/format'
import { Time } from '../ui/time'

const COLOURS: Record<AlertDelivery['status'], string> = {
  delivered: 'text-good',
  waiting: 'text-muted',
  retrying: 'text-caution',
  failed: 'text-bad',
}

export function DeliveryList({ deliveries }: { deliveries: AlertDelivery[] }): ReactNode {
  return (
    <ul>
      {deliveries.map(({ id, summary, status, createdAt, attempts, nextAttemptAt, error }) => (
        <li key={id} className="flex flex-wrap items-baseline gap-x-4 gap-y-1 border-t px-5 py-3">
          <span className={`w-16 font-medium text-xs ${COLOURS[status]}`}>{status}</span>
          <div className="wrap-anywhere min-w-0 flex-1 basis-64">
            <p className="whitespace-pre-line">{summary}</p>
            {error && (
              <p className="mt-0.5 text-muted text-xs">
                {error} Tried {formatTimes(attempts)}
                {nextAttemptAt !== null && (
                  <>
                    ; next on <Time at={nextAttemptAt} />
                  </>
                )}
                .
              </p>
            )}
          </div>
          <span className="text-muted text-xs">
            <Time at={createdAt} />
          </span>
        </li>
      ))}
    </ul>
  )
}
