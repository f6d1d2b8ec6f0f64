import { formatCount, plural } from '@/domain/format'
import { requireDestination } from '@/hooks-client/api/api'
import { findTranscripts, transcriptsDir } from '@/hooks-client/transcripts/find-transcripts'
import { Importer } from '@/hooks-client/transcripts/importer'
import { sumTrouble } from '@/hooks-client/transcripts/transcript-status'
import { withProgressBar } from '../prompts'
import { printable, say } from '../terminal'
import { describeSkipped } from './status'

const megabytes = (bytes: number): string => formatCount(Math.ceil(bytes / 1e6))

export async function importTranscripts(paths: string[]): Promise<void> {
  const files = await findTranscripts(paths)
  if (files.length === 0) return say(`No transcripts (*.jsonl) in ${paths.join(', ') || transcriptsDir()}.`)

  const importer = new Importer(requireDestination())
  const result = await withProgressBar('Reading transcripts', (show) =>
    importer.import(files, {
      onProgress: (done, total) => show(done, total, `${megabytes(done)} of ${megabytes(total)} MB`),
    }),
  )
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
