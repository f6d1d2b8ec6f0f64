import localFont from 'next/font/local'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { PAGE_SCRIPT } from '@/server/edges/access/browser-script'
import './globals.css'

export const dynamic = 'force-dynamic'

// Preloaded, so that the text does not move when it comes. The style sheet fetches the other scripts on need.
const latin = localFont({
  src: '../node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2',
  weight: '100 900',
  display: 'optional',
  adjustFontFallback: false,
  variable: '--font-latin',
})

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const nonce = (await headers()).get('x-nonce') ?? undefined
  return (
    <html lang="en" className={latin.variable}>
      <body>
        <script nonce={nonce}>{PAGE_SCRIPT}</script>
        {children}
      </body>
    </html>
  )
}
