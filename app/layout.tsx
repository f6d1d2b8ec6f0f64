import type { ReactNode } from 'react'
import './globals.css'

export const dynamic = 'force-dynamic'

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  )
}
