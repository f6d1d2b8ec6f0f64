import { createReadStream, createWriteStream, mkdirSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { pipeline } from 'node:stream/promises'
import { parseJson } from '../json'
import type { HookInput } from '../protocol/run'
import { statOrNull } from '../read-file'
import { transcriptOf } from '../starter-gates/shared/turn'

/** For each message, its time and the byte at which the line starts. */
type LineTimes = { at: number; start: number }[]

/** A transcript has grown since a run read it. This gives a gate the part that existed then, so it cannot see ahead. */
export class PastTranscripts {
  private readonly times = new Map<string, Promise<LineTimes>>()

  /** The input, pointed at copies in `dir` of its transcripts as they were. Null where they are not on this machine. */
  async asItWas(input: HookInput, at: number, dir: string): Promise<HookInput | null> {
    const { transcript_path: main, agent_id: agent } = input
    if (typeof main !== 'string') return null
    const copy = join(dir, basename(main))
    if (!(await this.copyUntil(main, copy, at))) return null
    if (typeof agent !== 'string' || !/^[\w-]+$/.test(agent)) return { ...input, transcript_path: copy }

    const agentCopy = transcriptOf({ transcript_path: copy, agent_id: agent })
    await this.copyUntil(transcriptOf({ transcript_path: main, agent_id: agent }), agentCopy, at)
    const own = 'agent_transcript_path' in input ? { agent_transcript_path: agentCopy } : {}
    return { ...input, transcript_path: copy, ...own }
  }

  private async copyUntil(source: string, target: string, at: number): Promise<boolean> {
    if (!source.endsWith('.jsonl') || !statOrNull(source)?.isFile()) return false
    const times = this.times.get(source) ?? readTimes(source)
    this.times.set(source, times)
    const end = (await times).find((line) => line.at > at)?.start ?? Number.POSITIVE_INFINITY
    mkdirSync(dirname(target), { recursive: true })
    if (end === 0) writeFileSync(target, '')
    else await pipeline(createReadStream(source, { end: end - 1 }), createWriteStream(target))
    return true
  }
}

async function readTimes(path: string): Promise<LineTimes> {
  const times: LineTimes = []
  let start = 0
  // As latin1, a character is a byte.
  for await (const line of createInterface({ input: createReadStream(path, 'latin1') })) {
    const at = timeOf(line)
    if (!Number.isNaN(at)) times.push({ at, start })
    start += line.length + 1
  }
  return times
}

function timeOf(line: string): number {
  const { type, timestamp } = Object(parseJson(line))
  // Only the conversation is in order of time; the bookkeeping between its lines is not.
  return type === 'user' || type === 'assistant' ? Date.parse(timestamp) : Number.NaN
}
