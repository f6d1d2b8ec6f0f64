// How a browser shows its session's key: in a header when a script asks, and as a ticket in the address otherwise.
// These run inline, since they must come before Next's own scripts.

export const KEY_HEADER = 'x-gatewatch-key'
/** Sent while the page has `data-redraw`: it is being redrawn for new data, and nobody is waiting. */
export const REDRAW_HEADER = 'x-gatewatch-redraw'
export const TICKET = 'ticket'

const STORED_AS = 'gatewatch-key'

// The ticket is waited for, so that a blank page is never drawn and a click still has its effect. With none it is empty.
const COMMON = `
const key = () => { try { return localStorage.getItem('${STORED_AS}') ?? '' } catch { return '' } }
const without = (names, address) => {
  const url = new URL(address)
  url.search = url.search.slice(1).split('&').filter((pair) => !names.includes(pair.split('=')[0])).join('&')
  return url
}
const withTicket = (address) => {
  const request = new XMLHttpRequest()
  request.open('POST', '/api/v1/session/ticket', false)
  request.setRequestHeader('${KEY_HEADER}', key())
  try { request.send() } catch {}
  const url = without(['${TICKET}'], address)
  url.search += (url.search ? '&' : '') + '${TICKET}=' + (request.status === 200 ? JSON.parse(request.response).ticket : '')
  return url.href
}`

/** Opens this address again, with a ticket. At sign-in it first keeps the new key. */
export function ticketScript(newKey?: string): string {
  const keep = newKey ? `try { localStorage.setItem('${STORED_AS}', '${newKey}') } catch {}` : ''
  return `{${COMMON}
${keep}
location.replace(withTicket(without(['token'], location.href)))
}`
}

/** Once in every page. Next's router takes no headers, so `fetch` itself adds the key; the page's policy keeps it to this origin. */
export const PAGE_SCRIPT = `if (!fetch.addsKey) {${COMMON}
history.replaceState(history.state, '', without(['${TICKET}', 'refused'], location.href))
const send = fetch
self.fetch = (input, init) => {
  const headers = new Headers(init?.headers ?? input.headers)
  headers.set('${KEY_HEADER}', key())
  if ('redraw' in document.documentElement.dataset) headers.set('${REDRAW_HEADER}', '1')
  return send(input, { ...init, headers })
}
fetch.addsKey = true
for (const type of ['click', 'auxclick', 'contextmenu']) {
  addEventListener(type, ({ target }) => {
    const link = target.closest?.('a[download][href]')
    if (link?.href.startsWith(location.origin)) link.href = withTicket(link.href)
  }, true)
}
}`
