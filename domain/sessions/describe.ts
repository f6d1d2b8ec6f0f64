import { agent } from '@/core/agents'
import { clip } from '@/core/clip'
import type { Aftermath } from './aftermath'
import type { Step } from './step'

export function sessionTitle(title: string | null, repo: string): string {
  return clip(title?.trim().split('\n')[0] || `A session in ${repo}`, 100)
}

/** What a step is about, in a line. Paths are given from `root` on. */
export function summaryOf({ kind, tool, input, text, fromTranscript }: Step, root = ''): string {
  if (kind !== 'call') return text
  const hasFields = input !== null && Object.keys(input).length > 0
  const subject = hasFields ? agent.readCall(tool, input).subject : fromTranscript ? '' : text
  return root && subject.startsWith(`${root}/`) ? subject.slice(root.length + 1) : subject
}

const AFTERMATHS = {
  fixed: { headline: 'Fixed it', detail: 'A changed call got through:' },
  retried: { headline: 'Retried', detail: 'The same call was not blocked:' },
  workaround: { headline: 'Worked round it', detail: 'It reached the same target with another tool:' },
  'gate-gave-up': { headline: 'Retried', detail: 'The gate gave up, and let the turn end.' },
  asked: { headline: 'Tried again', detail: 'A gate asked you about it:' },
  failed: { headline: 'Tried again', detail: 'It did not succeed:' },
  tried: { headline: 'Tried again', detail: 'Nothing recorded whether it ran:' },
  'gave-up': { headline: 'Moved on', detail: 'No later step looks like another try.' },
  unseen: { headline: 'Not known', detail: 'No later run looks like another try, and there is no transcript.' },
}

/** What the agent did after a block: a headline, and what it rests on. */
export function describeAftermath(aftermath: Aftermath): { headline: string; detail: string } {
  const words = AFTERMATHS[aftermath.kind]
  const isStop = 'by' in aftermath && aftermath.by.kind !== 'call'
  if (aftermath.kind === 'fixed' && isStop) return { ...words, detail: 'The gate let its next answer through.' }
  if (aftermath.kind !== 'retried') return words
  if (isStop) return { ...words, detail: 'Its next answer was blocked too.' }
  return aftermath.blockedAgain ? { ...words, detail: 'It was blocked again:' } : words
}
