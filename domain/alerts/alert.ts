import { clip } from '@/core/clip'
import type { Severity } from '@/core/vocabulary'
import { failuresOf } from '../figures'
import { definitionOf } from '../findings/kinds'
import { formatNames } from '../format'
import { href } from '../links'
import type { ReportedPause } from '../modes/withheld'
import type { PastFinding, Report } from '../reports/report'
import { headlines, reportLede, reportTitle } from '../reports/summary'

/** What a webhook is sent, in the plain format. */
export interface Alert {
  event: 'finding.opened' | 'pause.began' | 'pause.ended' | 'week.summary' | 'test'
  /** The whole of it in a line or two. */
  text: string
  link: string
  finding?: Pick<PastFinding, 'kind' | 'severity' | 'gate' | 'repos'> & { message: string | null; openedAt: string }
  pause?: ReportedPause
  week?: Pick<Report, 'week' | 'from' | 'to'> &
    Record<'runs' | 'fires' | 'blocks' | 'failures', number> & {
      fireRate: number | null
      findings: Record<Severity, number>
    }
}

export function findingAlert(
  { kind, severity, gate, repos, message: words, openedAt }: PastFinding & { openedAt: number },
  dashboard: string,
): Alert {
  const message = definitionOf(kind).quotable ? words : null
  const what = message ? `${gate ?? ''} ${message}`.trim() : `${kind.replaceAll('-', ' ')}${gate ? ` (${gate})` : ''}.`
  return {
    event: 'finding.opened',
    text: `Gatewatch ${severity}: ${what}${repos.length > 0 ? ` In ${formatNames(repos)}.` : ''}`,
    link: `${dashboard}/`,
    finding: { kind, severity, gate, repos, message, openedAt: new Date(openedAt).toISOString() },
  }
}

export function weekAlert(report: Report, dashboard: string): Alert {
  const { week, from, to, totals, findings } = report
  const count = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length
  const figures = headlines(report).map(({ label, value, previous }) => `${label}: ${value} (was ${previous})`)
  return {
    event: 'week.summary',
    text: `Gatewatch, ${reportTitle(report)}: ${reportLede(report)}\n${figures.join(' · ')}`,
    link: dashboard + href('/reports', { week }),
    week: {
      ...{ week, from, to, runs: totals.runs, fires: totals.fires, fireRate: totals.fireRate },
      blocks: totals.verdicts.block,
      failures: failuresOf(totals),
      findings: { error: count('error'), warning: count('warning'), note: count('note') },
    },
  }
}

export function testAlert(dashboard: string): Alert {
  return {
    event: 'test',
    text: 'Gatewatch: this is a test. Alerts will arrive here.',
    link: `${dashboard}/reports/alerts`,
  }
}

/** Slack refuses a section's text past this. */
const SLACK_TEXT_CHARS = 3000

/** In plain_text, a gate named `<!channel>` pings nobody. `text` is only for the notification, and is escaped as Slack asks. */
export function slackMessage({ text, link }: Alert): object {
  const escaped = (raw: string): string => raw.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
  return {
    text: escaped(text),
    blocks: [
      { type: 'section', text: { type: 'plain_text', text: clip(escaped(text), SLACK_TEXT_CHARS), emoji: false } },
      { type: 'context', elements: [{ type: 'mrkdwn', text: `<${escaped(link)}|Open Gatewatch>` }] },
    ],
  }
}

/** Discord takes 2,000 characters, and escaping can double a text. */
const DISCORD_TEXT_CHARS = 850

/** Discord reads the content as Markdown. With no mentions allowed, a gate named `@everyone` pings nobody. */
export function discordMessage({ text, link }: Alert): object {
  const escaped = clip(text, DISCORD_TEXT_CHARS).replace(/[\\*_~`|<>[\]#]/g, '\\$&')
  return { content: `${escaped}\n<${link}>`, allowed_mentions: { parse: [] } }
}
