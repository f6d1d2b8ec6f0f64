'use client'

import { LoaderCircle } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { plural } from '@/domain/format'
import type { ImportMark } from '@/domain/sessions/session'
import { Toast } from '../ui/toast'

/** Several batches fit in this, so a mark that has stood for so long means that the import is over. */
const STANDSTILL_MS = 4000

/** The server is not told how much is left to read, so this says only what has arrived. */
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
      Reading past transcripts: {plural(mark.sessions, 'session')} so far.
    </Toast>
  )
}
