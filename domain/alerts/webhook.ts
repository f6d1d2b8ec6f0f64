import { z } from 'zod'
import { SEVERITIES } from '@/core/vocabulary'

const WEBHOOK_FORMATS = ['json', 'slack', 'discord'] as const

/** The format that an address asks for. Discord takes Slack's only at an address that ends in `/slack`. */
export function usualFormat(url: string): (typeof WEBHOOK_FORMATS)[number] {
  const { hostname, pathname } = new URL(url)
  if (/(^|\.)discord(app)?\.com$/.test(hostname)) return pathname.endsWith('/slack') ? 'slack' : 'discord'
  return hostname === 'hooks.slack.com' ? 'slack' : 'json'
}

/** These are only warnings, but a guard that objects to everything cannot wait for Monday. */
export const ALWAYS_SENT: readonly string[] = ['noisy', 'surge']

export const webhookRequestSchema = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'expected an http or https address', abort: true })
    .max(2000)
    .refine((url) => !new URL(url).username && !new URL(url).password, 'must not hold a user name or password')
    .optional()
    .meta({ description: 'Left out, the address stays as it is.' }),
  format: z
    .enum(WEBHOOK_FORMATS)
    .optional()
    .meta({ description: 'By default `slack` for hooks.slack.com, `discord` for discord.com, else `json`.' }),
  severity: z
    .enum(SEVERITIES)
    .nullable()
    .default('error')
    .meta({ description: 'Findings this severe or worse are sent, and `noisy` and `surge` always. Null sends none.' }),
  weekly: z.boolean().default(true),
})
export type WebhookRequest = z.infer<typeof webhookRequestSchema>

export type Webhook = Required<WebhookRequest> & {
  /** When it was set up. Nothing from before then is sent. */
  since: number
  /** The dashboard's address as the owner reached it, for links. */
  dashboard: string
}

export interface AlertDelivery {
  id: number
  summary: string
  status: 'delivered' | 'waiting' | 'retrying' | 'failed'
  createdAt: number
  attempts: number
  nextAttemptAt: number | null
  error: string | null
}

export interface WebhookStatus {
  /** The address is a secret, so only its host is ever shown again. */
  webhook: (Pick<Webhook, 'format' | 'severity' | 'weekly'> & { host: string }) | null
  /** The latest, newest first. */
  deliveries: AlertDelivery[]
}

const FIRST_WAIT_MS = 30_000
const LONGEST_WAIT_MS = 4 * 3_600_000
const MOST_ATTEMPTS = 15

/** When to try again after so many failures: twice as long each time, for about a day. Null is to give up. */
export function retryAt(attempts: number, now: number): number | null {
  return attempts < MOST_ATTEMPTS ? now + Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (attempts - 1)) : null
}
