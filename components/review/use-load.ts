import { useEffect, useState } from 'react'
import { sendJson } from '../ui/use-send'

interface Loaded<Reply> {
  /** Null while it loads. */
  reply: Reply | null
  error: string | null
  reload(): void
}

/** Fetches a round's cards once. They must not change under the owner's hands as the rest of the screen refreshes. */
export function useLoad<Reply>(path: string, body?: object): Loaded<Reply> {
  const [state, setState] = useState<Omit<Loaded<Reply>, 'reload'>>({ reply: null, error: null })
  const isWanted = !state.reply && !state.error
  const json = JSON.stringify(body)
  useEffect(() => {
    if (!isWanted) return
    sendJson<Reply>(path, json && JSON.parse(json), json ? 'POST' : 'GET').then(
      (reply) => setState({ reply, error: null }),
      (failure: Error) => setState({ reply: null, error: failure.message }),
    )
  }, [path, json, isWanted])
  return { ...state, reload: () => setState({ reply: null, error: null }) }
}
