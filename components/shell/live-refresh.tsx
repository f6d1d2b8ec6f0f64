'use client'

import { useRouter } from 'next/navigation'
import { type ReactNode, useEffect, useRef, useState, useTransition } from 'react'
import { Toast } from '../ui/toast'

const POLL_MS = 500
const REDRAW_EVERY_MS = 1500
/** A run that just misses one redraw is shown by the next, within this. */
const SHOWN_WITHIN_MS = 1900
const SLOW_MS = 700
/** Findings may trail a redraw (server/store/runs/remember-awhile.ts), so it is repeated this long after the last change. */
const CATCH_UPS_MS = [4000, 12_000, 30_000]

/** From the end of a redraw to the next poll. A slow screen, such as a deep search, rests most of the time instead. */
function restAfter(took: number): number {
  return took > SLOW_MS ? 3 * took : Math.min(REDRAW_EVERY_MS, SHOWN_WITHIN_MS - took) - took
}

/** Redraws the screen whenever the database has changed, and says so when the server is gone. */
export function LiveRefresh({ revision }: { revision: string }): ReactNode {
  const router = useRouter()
  const [isRefreshing, startRefresh] = useTransition()
  const [isOffline, setOffline] = useState(false)
  const redraws = useRef({ startedAt: 0, due: [] as number[] })

  useEffect(() => {
    if (isRefreshing) return
    const { dataset } = document.documentElement
    const took = 'redraw' in dataset ? performance.now() - redraws.current.startedAt : null
    delete dataset.redraw
    const redraw = (isForChange: boolean): void => {
      const now = performance.now()
      const due = isForChange ? CATCH_UPS_MS.map((ms) => now + ms) : redraws.current.due.filter((at) => at > now)
      redraws.current = { startedAt: now, due }
      dataset.redraw = ''
      startRefresh(() => router.refresh())
    }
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
        const isHeld = document.querySelector('dialog[open] [type=submit]') !== null
        const hasChanged = latest?.revision !== revision
        const isDue = redraws.current.due.some((at) => at <= performance.now())
        if (latest && (hasChanged || isDue) && !isHeld) return redraw(hasChanged)
      }
      timer = setTimeout(poll, POLL_MS)
    }
    timer = setTimeout(poll, took === null ? POLL_MS : restAfter(took))
    return () => {
      stopped.abort()
      clearTimeout(timer)
    }
  }, [revision, isRefreshing, router])

  return isOffline && <Toast>The server is not answering, so these figures may be old.</Toast>
}
