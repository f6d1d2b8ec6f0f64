'use client'

import { LogOut } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Toast } from '../ui/toast'
import { sendJson } from '../ui/use-send'

export function SignOutButton(): ReactNode {
  const [hasFailed, setFailed] = useState(false)
  const signOut = (): Promise<void> =>
    sendJson('/api/v1/session', {}, 'DELETE').then(
      () => location.assign('/'),
      () => setFailed(true),
    )
  return (
    <>
      <button type="button" aria-label="Sign out" title="Sign out" className="button text-muted" onClick={signOut}>
        <LogOut size={14} aria-hidden />
      </button>
      {hasFailed && <Toast>The server could not end this session, so you are still signed in.</Toast>}
    </>
  )
}
