import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { sendStudio } from '@/demo/send-studio'
import { localZone } from '@/domain/days'
import { claimPort } from './claim-port'
import { launchServer } from './launch-server'
import { openBrowser } from './open-browser'

const HOST = '127.0.0.1'

/** Through a server on a port of its own, so that whoever waits on the demo's port never sees half a studio. */
async function fill(databaseUrl: string): Promise<void> {
  const server = await launchServer({ host: HOST, port: 0, databaseUrl, token: null })
  const ended = once(server.ended, 'abort')
  await sendStudio({ url: server.url, token: '' }, Date.now(), localZone()).finally(server.stop)
  await ended
}

export async function demo({ port, open }: { port: number; open: boolean }): Promise<void> {
  // A taken port is worth knowing of before the wait.
  await claimPort(HOST, port)
  const dir = mkdtempSync(join(tmpdir(), 'gatewatch-demo-'))
  process.once('exit', () => rmSync(dir, { recursive: true, force: true }))
  const databaseUrl = join(dir, 'demo.db')
  console.log('Making up a studio of 20 repos and 15 personas…')
  await fill(databaseUrl)
  const server = await launchServer({ host: HOST, port, databaseUrl, token: null })
  console.log(`The demo is ready. All its data is made up.\n\n  ${server.url}/\n\nPress Ctrl-C to stop.`)
  if (open && process.stdout.isTTY) await openBrowser(server.url)
}
