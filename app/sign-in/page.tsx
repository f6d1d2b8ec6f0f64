import type { ReactNode } from 'react'
import { Logo } from '@/components/shell/logo'
import { Code } from '@/components/ui/code'
import { TabTitle } from '@/components/ui/tab-title'
import type { SignInRefusal } from '@/server/edges/http/sign-in'

const REFUSALS = new Map<string | undefined, string>([
  ['wrong', 'That token is wrong.'],
  ['expired', 'That link has expired, has been used, or was made with another token.'],
  ['send-only', 'That token can only send. Signing in takes the owner’s token.'],
  ['read-only', 'That token is for commands and agents. Signing in takes the owner’s token.'],
  ['ended', 'Your session has ended.'],
  ['not-kept', 'This browser has not kept its session. Signing in needs cookies and site data for this address.'],
] satisfies [SignInRefusal, string][])

export default async function SignIn({
  searchParams,
}: {
  searchParams: Promise<{ refused?: string }>
}): Promise<ReactNode> {
  const refusal = REFUSALS.get((await searchParams).refused)
  return (
    <main className="mx-auto mt-24 flex max-w-md flex-col gap-4 px-4 leading-6">
      <TabTitle name="Sign in" />
      <Logo />
      <h1 className="font-semibold text-xl tracking-tight">Sign in with your link</h1>
      {refusal && (
        <p role="alert" className="rounded-lg border bg-surface px-3 py-2 font-medium">
          {refusal}
        </p>
      )}
      <p className="text-muted">
        While <Code>gatewatch start</Code> runs, <Code>gatewatch open</Code> on that machine prints a link that signs
        you in.
      </p>
      <p className="text-muted">
        Or paste a link here, or the token, which is in <Code>~/.gatewatch/token</Code> unless you set{' '}
        <Code>GATEWATCH_TOKEN</Code>.
      </p>
      <form method="post" className="flex gap-2">
        <input
          name="token"
          type="password"
          aria-label="Token or link"
          placeholder="Token or link"
          required
          maxLength={1000}
          className="field grow"
        />
        <button type="submit" className="button button-primary">
          Sign in
        </button>
      </form>
    </main>
  )
}
