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

/** What the agent did after a block: a headline, and what it rests on. */
export function describeAftermath(aftermath: Aftermath): { headline: string; detail: string } {
  const isStop = 'by' in aftermath && aftermath.by.kind !== 'call'
  switch (aftermath.kind) {
    case 'fixed':
      return {
        headline: 'Fixed it',
        detail: isStop ? 'The gate let its next answer through.' : 'A changed call got through:',
      }
    case 'retried':
      if (isStop) return { headline: 'Retried', detail: 'Its next answer was blocked too.' }
      return {
        headline: 'Retried',
        detail: aftermath.blockedAgain ? 'It was blocked again:' : 'The same call was not blocked:',
      }
    case 'workaround':
      return { headline: 'Worked round it', detail: 'It reached the same target with another tool:' }
    case 'gate-gave-up':
      return { headline: 'Retried', detail: 'The gate gave up, and let the turn end.' }
    case 'asked':
      return { headline: 'Tried again', detail: 'A gate asked you about it:' }
    case 'failed':
      return { headline: 'Tried again', detail: 'It did not succeed:' }
    case 'tried':
      return { headline: 'Tried again', detail: 'Nothing recorded whether it ran:' }
    case 'gave-up':
      return { headline: 'Moved on', detail: 'No later step looks like another try.' }
    case 'unseen':
      return { headline: 'Not known', detail: 'No later run looks like another try, and there is no transcript.' }
  }
}
