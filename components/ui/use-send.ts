import { useRouter } from 'next/navigation'
import { useState, useTransition } from 'react'

/** Calls the API from the browser. Rejects with the server's own words. */
export async function sendJson<Reply>(path: string, body: unknown, method = 'POST'): Promise<Reply> {
  const response = await fetch(path, {
    method,
    body: JSON.stringify(body),
    headers: { 'content-type': 'application/json' },
  }).catch(() => {
    throw new Error('The server is not answering. Nothing was saved.')
  })
  const reply = await response.json()
  if (!response.ok) throw new Error(reply.error)
  return reply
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
