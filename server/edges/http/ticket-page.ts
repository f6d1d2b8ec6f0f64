import { NextResponse } from 'next/server'
import { ticketScript } from '../access/browser-script'

/** An empty page from which a browser goes on by itself. It holds nothing for someone who has only the cookie. */
export function ticketPage(newKey?: string): NextResponse {
  const nonce = btoa(crypto.randomUUID())
  // Its address may hold a token, which must not travel on as the referrer.
  const page = `<!doctype html><html lang="en"><meta name="referrer" content="origin">
<meta name="color-scheme" content="light dark"><title>Gatewatch</title>
<script nonce="${nonce}">${ticketScript(newKey)}</script><noscript>Gatewatch needs JavaScript.</noscript></html>`
  return new NextResponse(page, {
    status: newKey ? 200 : 401,
    headers: {
      'content-type': 'text/html; charset=utf-8',
      'cache-control': 'no-store',
      'content-security-policy': `default-src 'self'; script-src 'nonce-${nonce}'; base-uri 'none'; frame-ancestors 'none'`,
    },
  })
}
