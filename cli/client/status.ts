import { formatDistanceStrict } from 'date-fns/formatDistanceStrict'
import { sumBy } from 'es-toolkit'
import { LOSS_CAUSES } from '@/core/wire/losses'
import { plural } from '@/domain/format'
import { knownRepos } from '@/hooks-client/repos/known-repos'
import { type DeliveryStatus, readDeliveryStatus } from '@/hooks-client/shipper/delivery-status'
import { rejectedPath } from '@/hooks-client/spool/rejected'
import { type Skipped, type TranscriptStatus, transcriptStatus } from '@/hooks-client/transcripts/transcript-status'
import { offersToForget } from '../admin/offer-to-forget'
import { describeLostTrust } from '../settings/lost-trust'
import { printable } from '../terminal'

type Row = [label: string, text: string]

const ago = (time: number): string => formatDistanceStrict(time, Date.now(), { addSuffix: true })

function headline({ problems, hasTap, lastShippedAt }: DeliveryStatus): string {
  if (problems.length > 0) return ['Data is not flowing.', ...problems.map((problem) => `  ${problem}`)].join('\n')
  if (!hasTap) return 'The server takes data, but only from transcripts, which miss silent passes.'
  if (lastShippedAt !== null) return `Data is flowing. The server last took runs ${ago(lastShippedAt)}.`
  return 'Data can flow, but no wrapped hook has run yet. Work in Claude Code as usual.'
}

function lossRows({ losses }: DeliveryStatus): Row[] {
  return Object.entries(LOSS_CAUSES).flatMap(([kind, cause]): Row[] => {
    const ofKind = losses.filter((loss) => loss.kind === kind)
    const latest = ofKind.at(-1)
    if (!latest) return []
    const count = sumBy(ofKind, (loss) => loss.count)
    const where = kind === 'rejected' ? ` (${latest.detail}); see ${rejectedPath()}` : ''
    return [
      [kind === 'shed' ? 'Trimmed' : 'Lost', `${plural(count, 'run')} ${cause}, last ${ago(latest.lastAt)}${where}`],
    ]
  })
}

function deliveryRows(status: DeliveryStatus): Row[] {
  const { hasTap, serverUrl, shipperPid, backlog } = status
  const waiting = `${plural(backlog.raw + backlog.masked, 'run')} waiting`
  return [
    ['Tap', hasTap ? 'installed' : 'not installed; run `gatewatch install` to record every run'],
    ['Server', serverUrl ?? 'none'],
    ['Shipper', shipperPid ? `running as process ${shipperPid}` : 'not running; a hook starts it when it is needed'],
    ['Spool', backlog.oldestAt === null ? 'empty' : `${waiting}, the oldest from ${ago(backlog.oldestAt)}`],
    ...status.privacyNotices.map((notice): Row => ['Privacy', notice]),
    ...lossRows(status),
  ]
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

function transcriptRows(transcripts: TranscriptStatus): Row[] {
  const { failure, refused, lastRefusal } = transcripts
  return [
    ...(failure ? [`Following them last stopped on: ${failure}`] : []),
    ...(refused > 0 ? [`The server refused ${plural(refused, 'step')}: ${lastRefusal}`] : []),
    ...describeSkipped(transcripts),
  ].map((text) => ['Transcripts', text])
}

export async function status({ json }: { json?: boolean }): Promise<void> {
  const delivery = await readDeliveryStatus()
  const transcripts = transcriptStatus()
  const offers = json ? [] : (await offersToForget()).map((offer): Row => ['Privacy', offer])
  const untrusted = describeLostTrust(knownRepos())
  const errors = untrusted.map((text): Row => ['Error', text])
  const rows = [...errors, ...deliveryRows(delivery), ...transcriptRows(transcripts), ...offers].map(
    ([label, text]) => `${label.padEnd(13)}${text}`,
  )
  const flowing = delivery.problems.length === 0
  console.log(
    json
      ? JSON.stringify({ flowing, ...delivery, transcripts, ...(untrusted.length > 0 && { untrusted }) })
      : printable([headline(delivery), '', ...rows].join('\n')),
  )
  if (!flowing || untrusted.length > 0) process.exitCode = 1
}
