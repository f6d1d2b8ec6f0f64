'use client'

import type { ReactNode } from 'react'
import type { Suggestion } from '@/domain/review/suggestion'
import { FormError } from '../ui/form-dialog'
import { useSend } from '../ui/use-send'

type Props = Pick<Suggestion, 'label' | 'reason' | 'by'> & { runId: string }

/** An accepted suggestion is a label picked by hand, so it speaks for no other fire. */
export function SuggestionButtons({ runId, label, reason, by }: Props): ReactNode {
  const { send, isPending, error } = useSend()
  const accept = () =>
    send('/api/v1/labels', { runIds: [runId], label, note: `Suggested by a model (${by}): ${reason}` })
  const turnDown = () => send(`/api/v1/suggestions/${encodeURIComponent(runId)}`, {}, 'DELETE')
  return (
    <div className="flex flex-wrap items-center gap-2">
      <button type="button" className="button" disabled={isPending} onClick={accept}>
        Accept as {label}
      </button>
      <button type="button" className="button" disabled={isPending} onClick={turnDown}>
        Turn down
      </button>
      <FormError error={error} />
    </div>
  )
}
