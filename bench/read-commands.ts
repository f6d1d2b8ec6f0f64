import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { type Figure, medianMs, timeMs } from './measure'
import { CLI, runCommand, type Subject } from './subject'

type Timing = [work: string, ms: number]

const READS = [['gates'], ['findings'], ['blocks'], ['flags'], ['flags', '1']]

async function timeMcp({ home }: Subject): Promise<Timing[]> {
  const client = new Client({ name: 'benchmark', version: '1' })
  const transport = new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], env: { HOME: home } })
  const call = async (name: string, args: Record<string, unknown> = {}): Promise<void> => {
    const { isError, content } = await client.callTool({ name, arguments: args })
    if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`)
  }
  try {
    return [
      ['Starting `gatewatch mcp`', await timeMs(() => client.connect(transport))],
      ['Its `blocks` tool', await medianMs(() => call('blocks'))],
      ['Its `flag` tool', await medianMs(() => call('flag', { id: 1 }))],
    ]
  } finally {
    await client.close()
  }
}

/** What a person or an agent waits for between a flag and a fix, on a server that holds the fleet. */
export async function measureReadCommands(subject: Subject, runs: number): Promise<Figure[]> {
  const repo = join(subject.home, 'fixing')
  for (const folder of ['.git', '.claude']) mkdirSync(join(repo, folder), { recursive: true })
  const hooks = ['gate-0.sh', 'fresh.sh'].map((command) => ({ type: 'command', command }))
  writeFileSync(
    join(repo, '.claude/settings.json'),
    JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } }),
  )
  const time = (args: string[], rounds?: number): Promise<number> =>
    medianMs(() => runCommand(subject.home, args, undefined, repo), rounds)

  const reads: Timing[] = []
  for (const args of READS) reads.push([`\`gatewatch ${args.join(' ')}\``, await time(args)])
  reads.push(...(await timeMcp(subject)), ['`gatewatch cases`', await time(['cases', 'gate-0'], 1)])
  const replayMs = await time(['replay', 'fresh', '--command', 'cat >/dev/null', '--limit', '100', '--yes'], 1)
  rmSync(repo, { recursive: true })
  const size = `on ${runs.toLocaleString('en-US')} runs`
  return [
    ...reads.map(([work, value]) => ({ work: `${work}, ${size}`, value, unit: 'ms', target: { atMost: 1000 } })),
    { work: `Replay of a gate with no history over 100 calls, ${size}`, value: replayMs, unit: 'ms' },
  ]
}
