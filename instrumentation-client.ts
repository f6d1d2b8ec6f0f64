// Next runs this before it makes a page live. A page whose render threw, as `notFound()` does, comes as an empty shell
// that React fills in, and React runs no inline script. So the layout's script is started from here too.
import { PAGE_SCRIPT } from '@/server/edges/access/browser-script'

const nonce = document.querySelector<HTMLScriptElement>('script[nonce]')?.nonce
document.head.append(Object.assign(document.createElement('script'), { nonce, text: PAGE_SCRIPT }))
