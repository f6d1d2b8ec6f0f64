import type { Command } from 'commander'
import { formatCount, plural } from '@/domain/format'
import type { Skipped } from '@/hooks-client/transcripts/transcript-status'
import { printable } from '../terminal'

const BAR_STEPS = 1000

export function addTranscriptCommands(program: Command): void {
  program
    .command('import')
    .description("send Claude Code's transcripts to the server; what it already has is skipped")
    .argument('[path...]', "transcript files, or folders of them (default: Claude Code's own)")
    .action(importTranscripts)
}

async function importTranscripts(paths: string[]): Promise<void> {
  const { requireDestination } = await import('@/hooks-client/api')
  const { findTranscripts, transcriptsDir } = await import('@/hooks-client/transcripts/find-transcripts')
  const { Importer } = await import('@/hooks-client/transcripts/importer')
  const { sumTrouble } = await import('@/hooks-client/transcripts/transcript-status')
  const files = await findTranscripts(paths)
  if (files.length === 0) {
    console.log(printable(`No transcripts (*.jsonl) in ${paths.join(', ') || transcriptsDir()}.`))
    return
  }

  const importer = new Importer(requireDestination())
  const bar = process.stderr.isTTY ? await progressBar() : null
  const result = await importer.import(files, { onProgress: bar?.show }).finally(() => bar?.clear())
  const found = plural(files.length, 'transcript')
  console.log(
    result.entries + result.runs === 0
      ? `Nothing new in ${found}.`
      : `Imported ${plural(result.entries, 'step')} and ${plural(result.runs, 'recorded run')} from ${found}.`,
  )
  const skipped = sumTrouble([...result.trouble])
  for (const line of describeSkipped(skipped)) console.error(printable(line))
  const [reason] = result.refusals
  if (reason) console.error(printable(`The server refused ${plural(result.refusals.length, 'step')}: ${reason}`))
  if (reason || skipped.unreadable.length > 0) process.exitCode = 1
}

export function describeSkipped({ badLines, badFiles, unknownLines, unknownTypes, unreadable }: Skipped): string[] {
  const where = badFiles.length > 1 ? `${badFiles[0]} and ${plural(badFiles.length - 1, 'other file')}` : badFiles[0]
  const bad = `Skipped ${plural(badLines, 'bad line')} (not UTF-8 JSON with a transcript's fields and ISO times) in ${where}.`
  const unknown = `Skipped ${plural(unknownLines, 'line')} of a type that this release does not know: ${unknownTypes.join(', ')}.`
  return [
    ...(badLines > 0 ? [bad] : []),
    ...(unknownLines > 0 ? [unknown] : []),
    ...unreadable.map((why) => `Could not read a transcript: ${why}`),
  ]
}

async function progressBar(): Promise<{ show(done: number, total: number): void; clear(): void }> {
  const { progress } = await import('@clack/prompts')
  const bar = progress({ max: BAR_STEPS, output: process.stderr, withGuide: false })
  const megabytes = (bytes: number) => formatCount(Math.ceil(bytes / 1e6))
  let shown = 0
  bar.start('Reading transcripts')
  return {
    show(done, total) {
      const steps = Math.floor((done / Math.max(total, 1)) * BAR_STEPS)
      bar.advance(steps - shown, `${megabytes(done)} of ${megabytes(total)} MB`)
      shown = steps
    },
    clear: () => bar.clear(),
  }
}
