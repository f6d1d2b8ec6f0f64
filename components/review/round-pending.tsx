import type { ReactNode } from 'react'
import { Card } from '../ui/card'
import { FormError } from '../ui/form-dialog'

export function RoundPending({ error, onRetry }: { error: string | null; onRetry(): void }): ReactNode {
  return (
    <Card>
      <div className="flex min-h-72 flex-col items-center justify-center gap-3 text-muted">
        <FormError error={error} />
        {error ? (
          <button type="button" className="button" onClick={onRetry}>
            Try again
          </button>
        ) : (
          'Picking the fires…'
        )}
      </div>
    </Card>
  )
}
