import localFont from 'next/font/local'
import type { ReactNode } from 'react'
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

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en" className={latin.variable}>
      <body>{children}</body>
    </html>
  )
}
