import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { distPath } from '@/hooks-client/files/paths'
import type { Figure } from './measure'
import type { Subject } from './subject'
import { writeCorpus } from './transcript-corpus'

const BARE_LOOP = `
  import { createReadStream, readdirSync } from 'node:fs'
  import { createInterface } from 'node:readline'
  for (const name of readdirSync(process.argv[1])) {
    const input = createReadStream(process.argv[1] + '/' + name)
    for await (const line of createInterface({ input, crlfDelay: Infinity })) JSON.parse(line)
  }`
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'

/** The cost of an import follows the number of steps, and that of the bare loop the number of bytes. */
const CORPORA = [
  { name: 'tool results of 4 KB', resultBytes: 4000, share: 1 },
  { name: 'tool results of 200 bytes', resultBytes: 200, share: 0.25 },
]

async function runNode(args: string[], home: string): Promise<{ seconds: number; peakMb: number }> {
  const folders = {
    HOME: home,
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    GATEWATCH_MANAGED_SETTINGS_DIR: join(home, 'managed'),
  }
  const start = performance.now()
  const { stderr } = await promisify(execFile)(process.execPath, ['--import', PRINT_PEAK, ...args], {
    env: { ...folders, NODE_ENV: 'production' },
  })
  return { seconds: (performance.now() - start) / 1000, peakMb: Number(stderr) / 1024 }
}

/** Times `gatewatch import`, up to the server's last commit, against reading and parsing the same files. */
export async function measureTranscripts({ home }: Subject, megabytes = 1000): Promise<Figure[]> {
  const figures: Figure[] = []
  for (const { name, resultBytes, share } of CORPORA) {
    const dir = mkdtempSync(join(home, 'transcripts-'))
    const sessions = writeCorpus(dir, megabytes * share, resultBytes)
    const bare = await runNode(['--input-type=module', '-e', BARE_LOOP, sessions], home)
    const { seconds, peakMb } = await runNode([distPath('cli', 'gatewatch.js'), 'import', sessions], home)
    rmSync(dir, { recursive: true })
    figures.push(
      {
        work: `Import ${megabytes * share} MB of transcripts, ${name}`,
        value: seconds,
        unit: 's',
        ratio: { value: seconds / bare.seconds, of: 'a readline and JSON.parse loop' },
        target: { atMost: 2 },
      },
      { work: 'Memory of that import', value: peakMb, unit: 'MB', target: { atMost: 300 } },
    )
  }
  return figures
}
