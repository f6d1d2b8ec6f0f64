'use client'

import { LoaderCircle } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { plural } from '@/domain/format'
import type { ImportMark } from '@/domain/sessions/session'
import { Toast } from '../ui/toast'

/** Several batches fit in this, so a mark that has stood for so long means that the import is over. */
const STANDSTILL_MS = 4000

export function ImportNotice({ mark }: { mark: ImportMark | null }): ReactNode {
  const seq = mark?.seq
  const [standing, setStanding] = useState(seq)
  useEffect(() => {
    const timer = setTimeout(() => setStanding(seq), STANDSTILL_MS)
    return () => clearTimeout(timer)
  }, [seq])
  if (!mark || seq === standing) return null
  return (
    <Toast>
      <LoaderCircle size={14} aria-hidden className="shrink-0 motion-safe:animate-spin" />
      {mark.share === null
        ? `Reading past transcripts: ${plural(mark.sessions, 'session')} so far.`
        : `Reading past transcripts, newest first: ${Math.floor(100 * mark.share)}% so far.`}
    </Toast>
  )
}
