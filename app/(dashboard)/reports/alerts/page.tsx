import { DeliveryList } from '@/components/alerts/delivery-list'
import { WebhookControls } from '@/components/alerts/webhook-controls'
import { ReportTabs } from '@/components/reports/report-tabs'
import { PageHeader } from '@/components/shell/page-header'
import { Card, CardNote } from '@/components/ui/card'
import { Code } from '@/components/ui/code'
import type { WebhookStatus } from '@/domain/alerts/webhook'
import { webhookStatus } from '@/server/store/webhook-setting'
import { screen } from '../../screen'

const SENT = {
  error: 'new errors, guards that turn noisy or surge',
  warning: 'new errors and warnings',
  note: 'all new findings',
}

const FORMAT_WORDS = { json: 'as JSON', slack: 'in Slack’s format', discord: 'in Discord’s format' }

function describe({ webhook }: WebhookStatus): string {
  if (!webhook) return 'Off. Nothing is sent anywhere.'
  const what = [webhook.severity && SENT[webhook.severity], webhook.weekly && 'each week’s summary'].filter(Boolean)
  return `Sends ${what.join(', and ') || 'nothing'} to ${webhook.host}, ${FORMAT_WORDS[webhook.format]}.`
}

export default screen(async ({ db }) => {
  const status = await webhookStatus(db)
  return (
    <>
      <PageHeader title="Alerts" heading="Reports" subtitle="Who hears of it when nobody is looking?" controls={null} />
      <ReportTabs current="/reports/alerts" />
      <Card title="Webhook" hint={describe(status)} action={<WebhookControls webhook={status.webhook} />} flush>
        {status.deliveries.length > 0 ? (
          <DeliveryList deliveries={status.deliveries} />
        ) : (
          <CardNote>
            {status.webhook
              ? 'Nothing has been sent yet. Findings that were already open are not sent.'
              : 'A webhook tells Slack, Discord or any address that takes JSON, when a finding opens. It never holds a tool’s input.'}
          </CardNote>
        )}
      </Card>
      <Card title="Prometheus and the API">
        <p className="text-muted leading-6">
          Scrape{' '}
          <a href="/api/metrics" className="link">
            /api/metrics
          </a>{' '}
          with the token in <Code>~/.gatewatch/token</Code> as a Bearer token. Every route is described in{' '}
          <a href="/api/v1/openapi.json" className="link">
            the OpenAPI document
          </a>
          .
        </p>
      </Card>
    </>
  )
})
