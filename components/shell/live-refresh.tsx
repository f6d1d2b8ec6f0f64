'use client'

import { useRouter } from 'next/navigation'
import { type ReactNode, useEffect, useState, useTransition } from 'react'
import { Toast } from '../ui/toast'

const POLL_MS = 500

/** Redraws the screen whenever the database has changed, and says so when the server is gone. */
export function LiveRefresh({ revision }: { revision: string }): ReactNode {
  const router = useRouter()
  const [isRefreshing, startRefresh] = useTransition()
  const [isOffline, setOffline] = useState(false)

  useEffect(() => {
    if (isRefreshing) return
    const stopped = new AbortController()
    let timer: ReturnType<typeof setTimeout>
    const poll = async (): Promise<void> => {
      if (!document.hidden) {
        const latest = await fetch('/api/v1/revision', { signal: stopped.signal })
          .then((reply) => {
            // The session has ended, and this address now shows the sign-in page.
            if (reply.status === 401) location.reload()
            return reply.json() as Promise<{ revision?: string }>
          })
          .catch(() => null)
        if (stopped.signal.aborted) return
        setOffline(latest === null)
        // A redraw can move a row off the page, and with it the form that the row has open.
        const isHeld = document.querySelector('dialog[open] form') !== null
        if (latest && latest.revision !== revision && !isHeld) startRefresh(() => router.refresh())
      }
      timer = setTimeout(poll, POLL_MS)
    }
    timer = setTimeout(poll, POLL_MS)
    return () => {
      stopped.abort()
      clearTimeout(timer)
    }
  }, [revision, isRefreshing, router])

  return isOffline && <Toast>The server is not answering, so these figures may be old.</Toast>
}
