import { closeSync, createReadStream, fstatSync, mkdirSync, openSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { text as textOf } from 'node:stream/consumers'
import { memoize } from '@/core/memoize'
import type { HookInput } from '@/core/wire/run'
import { parseJson } from '@/hooks-client/files/json'
import { statOrNull } from '@/hooks-client/files/read-file'
import { fileLines } from '@/hooks-client/transcripts/file-lines'
import { transcriptOf } from '../starter-gates/shared/turn'

/** For each line, the byte at which it starts, and its time if it is a message. */
type LineTimes = { at: number; start: number }[]

/** A transcript has grown since a run read it. This gives a gate the part that existed then, so it cannot see ahead. */
export class PastTranscripts {
  private readonly timesOf = memoize(readTimes)

  /** The input, pointed at copies in `dir` of its transcripts as they were. Null where they are not on this machine. */
  async asItWas(input: HookInput, at: number, dir: string, move = (text: string) => text): Promise<HookInput | null> {
    const { transcript_path: main, agent_id: agent } = input
    if (typeof main !== 'string') return null
    const copy = join(dir, basename(main))
    if (!(await this.copyUntil(main, copy, at, move))) return null
    if (typeof agent !== 'string' || !/^[\w-]+$/.test(agent)) return { ...input, transcript_path: copy }

    const agentCopy = transcriptOf({ transcript_path: copy, agent_id: agent })
    await this.copyUntil(transcriptOf({ transcript_path: main, agent_id: agent }), agentCopy, at, move)
    const own = 'agent_transcript_path' in input ? { agent_transcript_path: agentCopy } : {}
    return { ...input, transcript_path: copy, ...own }
  }

  private async copyUntil(
    source: string,
    target: string,
    at: number,
    move: (text: string) => string,
  ): Promise<boolean> {
    if (!source.endsWith('.jsonl') || !statOrNull(source)?.isFile()) return false
    const end = this.timesOf(source).find((line) => line.at > at)?.start ?? Number.POSITIVE_INFINITY
    mkdirSync(dirname(target), { recursive: true })
    writeFileSync(target, end === 0 ? '' : move(await textOf(createReadStream(source, { end: end - 1 }))))
    return true
  }
}

function readTimes(path: string): LineTimes {
  const file = openSync(path, 'r')
  try {
    return Array.from(fileLines(file, 0, fstatSync(file).size), ({ text, offset }) => ({
      at: timeOf(text),
      start: offset,
    }))
  } finally {
    closeSync(file)
  }
}

function timeOf(line: string | null): number {
  const { type, timestamp } = Object(parseJson(line))
  // Only the conversation is in order of time; the bookkeeping between its lines is not.
  return type === 'user' || type === 'assistant' ? Date.parse(timestamp) : Number.NaN
}
