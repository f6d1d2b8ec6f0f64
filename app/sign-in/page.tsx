import type { ReactNode } from 'react'
import { Logo } from '@/components/shell/logo'
import { Code } from '@/components/ui/code'
import { TabTitle } from '@/components/ui/tab-title'

export default async function SignIn({
  searchParams,
}: {
  searchParams: Promise<{ refused?: string }>
}): Promise<ReactNode> {
  const { refused } = await searchParams
  return (
    <main className="mx-auto mt-24 flex max-w-md flex-col gap-4 px-4 leading-6">
      <TabTitle name="Sign in" />
      <Logo />
      <h1 className="font-semibold text-xl tracking-tight">Sign in with your link</h1>
      <p className="text-muted">
        <Code>gatewatch start</Code> prints a link that signs you in: look in the terminal where it runs. Or paste the
        token, which is in <Code>~/.gatewatch/token</Code> unless you set <Code>GATEWATCH_TOKEN</Code>.
      </p>
      {refused && (
        <p role="alert" className="font-medium">
          That token is wrong, or that link has expired.
        </p>
      )}
      <form method="post" className="flex gap-2">
        <input name="token" type="password" aria-label="Token" placeholder="Token" required className="field grow" />
        <button type="submit" className="button button-primary">
          Sign in
        </button>
      </form>
    </main>
  )
}
