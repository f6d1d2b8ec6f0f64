import { defineFinding } from '@/core/finding-definition'
import { plural } from '../../format'
import { type Finding, findingOf } from '../finding'

export const webhookFailing = defineFinding({
  kind: 'webhook-failing',
  words: 'webhook failing',
  severities: ['warning'],
  neverAlerts: true,
  isOverwritten: true,
})

/** `stuck` are the latest first. */
export function stuckAlerts(stuck: { error: string | null }[]): Finding[] {
  if (!stuck[0]) return []
  return [
    findingOf(webhookFailing, null, {
      message: `The webhook has not taken ${plural(stuck.length, 'alert')}. ${stuck[0].error}`,
      fix: 'Check its address, then send a test.',
      evidence: [{ label: 'See the deliveries', href: '/reports/alerts' }],
      harm: stuck.length,
    }),
  ]
}
