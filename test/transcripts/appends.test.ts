import { appendFileSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { scratchDir, writeFiles } from '../support/scratch'
import { contentsOf, importRig, recording } from '../support/transcripts'

const RECORDINGS = [
  'tool-gates',
  'broken-gates',
  'stop-twice',
  'subagent',
  'prompt-block',
  'tool-shapes',
  'stop-shapes',
]

/** Writes each transcript in the pieces that `cutsOf` gives, importing after every one. */
async function importInPieces(files: Record<string, string>, cutsOf: (bytes: Buffer) => number[]) {
  const { db, send } = await importRig()
  const isTranscript = ([name]: [string, string]) => name.endsWith('.jsonl')
  const dir = writeFiles(scratchDir(), Object.fromEntries(Object.entries(files).filter((file) => !isTranscript(file))))
  let counts: unknown
  for (const [name, text] of Object.entries(files).filter(isTranscript)) {
    const bytes = Buffer.from(text)
    const ends = [...cutsOf(bytes).sort((a, b) => a - b), bytes.length]
    mkdirSync(dirname(join(dir, name)), { recursive: true })
    for (const [i, end] of ends.entries()) {
      appendFileSync(join(dir, name), bytes.subarray(ends[i - 1] ?? 0, end))
      counts = [...(await send(dir)).trouble.values()].map((trouble) => JSON.stringify(trouble)).sort()
    }
  }
  return { ...(await contentsOf(db)), lineCounts: counts }
}

test.each(RECORDINGS)('%s gives the same result however it is split into appends', async (name) => {
  const { files } = recording(name)
  const whole = await importInPieces(files, () => [])
  expect(whole.runs.length).toBeGreaterThan(0)

  const afterEachLine = (bytes: Buffer) => [...bytes.keys()].filter((index) => bytes[index - 1] === 0x0a)
  expect(await importInPieces(files, afterEachLine)).toEqual(whole)

  const shares = fc.array(fc.integer({ min: 0, max: 100_000 }), { minLength: 1, maxLength: 10 })
  const property = fc.asyncProperty(shares, async (cuts) => {
    const anywhere = (bytes: Buffer) => cuts.map((cut) => Math.floor((bytes.length * cut) / 100_000))
    expect(await importInPieces(files, anywhere)).toEqual(whole)
  })
  await fc.assert(property, { seed: 358, numRuns: 4 })
})
