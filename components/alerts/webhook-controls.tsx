'use client'

import type { ReactNode } from 'react'
import type { WebhookStatus } from '@/domain/alerts/webhook'
import { Choice, Field, FormDialog, FormError, TextField } from '../ui/form-dialog'
import { useSend } from '../ui/use-send'

const PATH = '/api/v1/webhook'

type Props = Pick<WebhookStatus, 'webhook'>

function WebhookForm({ webhook }: Props): ReactNode {
  return (
    <FormDialog
      trigger={webhook ? 'Change' : 'Set up a webhook'}
      triggerClassName={webhook ? 'button' : 'button button-primary'}
      title="Webhook"
      submitLabel="Save"
      onSubmit={(form, send) => {
        const [url, format] = [form.get('url') || undefined, form.get('format') || undefined]
        return send(PATH, { url, format, severity: form.get('severity') || null, weekly: form.has('weekly') }, 'PUT')
      }}
    >
      <TextField
        label="Address"
        name="url"
        type="url"
        required={!webhook}
        autoComplete="off"
        placeholder={webhook ? `Unchanged, at ${webhook.host}` : 'https://hooks.slack.com/services/…'}
      />
      <Field label="Format">
        <select name="format" defaultValue={webhook?.format} className="field">
          <option value="">Slack’s or Discord’s by the address, else JSON</option>
          <option value="json">Plain JSON</option>
          <option value="slack">Slack’s</option>
          <option value="discord">Discord’s</option>
        </select>
      </Field>
      <Field label="Findings to send">
        <select name="severity" defaultValue={webhook ? (webhook.severity ?? '') : 'error'} className="field">
          <option value="error">Errors, and guards that turn noisy or surge</option>
          <option value="warning">Errors and warnings</option>
          <option value="note">All</option>
          <option value="">None</option>
        </select>
      </Field>
      <Choice name="weekly" defaultChecked={webhook?.weekly ?? true}>
        Send each week’s summary on Monday morning
      </Choice>
    </FormDialog>
  )
}

export function WebhookControls({ webhook }: Props): ReactNode {
  const { send, isPending, error } = useSend()
  return (
    <div className="flex flex-wrap items-center gap-2">
      <FormError error={error} />
      {webhook && (
        <button type="button" className="button" disabled={isPending} onClick={() => send(`${PATH}/test`, {})}>
          Send a test
        </button>
      )}
      <WebhookForm webhook={webhook} />
      {webhook && (
        <FormDialog
          trigger="Remove"
          title="Remove the webhook?"
          submitLabel="Remove"
          onSubmit={(_, remove) => remove(PATH, {}, 'DELETE')}
        >
          <p>Its address is forgotten, and alerts that have not been delivered are dropped.</p>
        </FormDialog>
      )}
    </div>
  )
}
