import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { sendStudio } from '@/demo/send-studio'
import { localZone } from '@/domain/days'
import { launchServer } from './launch-server'
import { openBrowser } from './open-browser'

export async function demo({ port, open }: { port: number; open: boolean }): Promise<void> {
  const dir = mkdtempSync(join(tmpdir(), 'gatewatch-demo-'))
  process.once('exit', () => rmSync(dir, { recursive: true, force: true }))
  console.log('Making up a studio of 20 repos and 15 personas…')
  const server = await launchServer({ host: '127.0.0.1', port, databaseUrl: join(dir, 'demo.db'), token: null })
  try {
    await sendStudio({ url: server.url, token: '' }, Date.now(), localZone())
  } catch (error) {
    server.stop()
    throw error
  }
  console.log(`The demo is ready. All its data is made up.\n\n  ${server.url}/\n\nPress Ctrl-C to stop.`)
  if (open) await openBrowser(server.url)
}
