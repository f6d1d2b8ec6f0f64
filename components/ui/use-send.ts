import { useRouter } from 'next/navigation'
import { useState, useTransition } from 'react'

/** With no reply from Gatewatch itself, there is no telling whether a change was made. */
function unanswered(cause: string, isChange: boolean): Error {
  return new Error(isChange ? `${cause} That may not have been saved: check, and try again.` : cause)
}

/** Calls the API from the browser. Rejects with the server's own words. */
export async function sendJson<Reply>(
  path: string,
  body: unknown,
  method = 'POST',
  isChange = method !== 'GET',
): Promise<Reply> {
  const response = await fetch(path, {
    method,
    body: JSON.stringify(body),
    headers: { 'content-type': 'application/json' },
  }).catch(() => {
    throw unanswered('The server did not answer.', isChange)
  })
  const reply = await response.json().catch(() => null)
  if (response.ok && reply) return reply
  if (typeof reply?.error === 'string') throw new Error(reply.error)
  const cause = response.ok
    ? 'The server’s reply was cut short.'
    : `The server could not be reached (${response.status}).`
  throw unanswered(cause, isChange)
}

export interface Sender {
  /** Gives the reply and redraws the screen; or gives null and sets `error`. */
  send<Reply = object>(path: string, body: unknown, method?: string): Promise<Reply | null>
  isPending: boolean
  error: string | null
}

export function useSend(): Sender {
  const router = useRouter()
  const [isRefreshing, startRefresh] = useTransition()
  const [isSending, setSending] = useState(false)
  const [error, setError] = useState<string | null>(null)
  async function send<Reply>(path: string, body: unknown, method?: string): Promise<Reply | null> {
    setSending(true)
    setError(null)
    try {
      const reply = await sendJson<Reply>(path, body, method)
      startRefresh(() => router.refresh())
      return reply
    } catch (failure) {
      setError((failure as Error).message)
      return null
    } finally {
      setSending(false)
    }
  }
  return { send, isPending: isSending || isRefreshing, error }
}
