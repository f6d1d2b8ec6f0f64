import { type FormEvent, type MouseEvent, type ReactNode, useState } from 'react'
import { shellQuote } from '@/core/shell/programs'
import {
  describeForgetting,
  describeRemains,
  type ForgetPreview,
  type ForgetReply,
  type ForgetRequest,
  LONGEST_FORGOTTEN_TEXT,
} from '@/domain/forget'
import { CodeBlock } from '../ui/code'
import { Choice, Field, FormError } from '../ui/form-dialog'
import { Modal } from '../ui/modal'
import { sendJson } from '../ui/use-send'

/** What a screen offers to forget, beside a piece of text. */
export interface Forgettable {
  session?: string
  repo?: string
}

function Sentences({ lines }: { lines: string[] }): ReactNode {
  return lines.map((line) => (
    <p key={line} className="wrap-anywhere">
      {line}
    </p>
  ))
}

function commandFor({ session, text }: ForgetRequest, repoKey: string | null): string {
  if (text !== undefined) return 'gatewatch forget --text'
  return `gatewatch forget ${session ? `--session ${shellQuote(session)}` : `--repo ${shellQuote(repoKey ?? '')}`}`
}

/** Three steps: choose, see what will go and confirm, and read where copies are left. */
export function ForgetDialog({
  session,
  repo,
  onClose,
}: Forgettable & { onClose(isScreenGone: boolean): void }): ReactNode {
  const whole = repo ? { repo } : session ? { session } : null
  const [isText, setIsText] = useState(whole === null)
  const [text, setText] = useState('')
  const [preview, setPreview] = useState<ForgetPreview | null>(null)
  const [reply, setReply] = useState<ForgetReply | null>(null)
  const [isPending, setPending] = useState(false)
  const [error, setError] = useState<string | null>(null)
  const request: ForgetRequest = isText || !whole ? { text } : whole

  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault()
    setPending(true)
    setError(null)
    try {
      if (preview) setReply(await sendJson('/api/v1/forget', request))
      else setPreview(await sendJson('/api/v1/forget/preview', request, 'POST', false))
    } catch (failure) {
      setError((failure as Error).message)
    }
    setPending(false)
  }
  const choose = (asText: boolean): void => {
    setIsText(asText)
    setError(null)
  }
  const close = (event: MouseEvent): void => event.currentTarget.closest('dialog')?.close()
  const what = isText ? 'this text' : (repo ?? 'this session')
  const title = reply ? 'Forgotten' : preview ? `Forget ${what} for good?` : 'What should be forgotten?'

  return (
    <Modal label={title} onClose={() => onClose(reply !== null && !isText)}>
      <form onSubmit={submit} className="flex flex-col gap-4 p-5">
        <h2 className="wrap-anywhere font-semibold text-base" aria-live="polite">
          {title}
        </h2>
        {!preview && (
          <fieldset disabled={isPending} className="flex min-w-0 flex-col gap-2">
            {whole && (
              <>
                <Choice type="radio" name="what" checked={!isText} onChange={() => choose(false)}>
                  {repo ? `All of ${repo}` : 'The whole session'}
                </Choice>
                <Choice type="radio" name="what" checked={isText} onChange={() => choose(true)}>
                  A piece of text, wherever it occurs
                </Choice>
              </>
            )}
            {isText && (
              <Field label="The text, exactly as it is written">
                <textarea
                  required
                  rows={3}
                  maxLength={LONGEST_FORGOTTEN_TEXT}
                  autoComplete="off"
                  spellCheck={false}
                  value={text}
                  onChange={(event) => setText(event.target.value)}
                  className="field font-mono text-xs"
                />
              </Field>
            )}
          </fieldset>
        )}
        {preview && !reply && (
          <Sentences lines={[describeForgetting(request, preview).join(' '), 'It cannot be undone.']} />
        )}
        {reply && (
          <>
            <Sentences lines={describeRemains(reply)} />
            <p className="text-muted">
              The dashboard cannot reach a machine’s spool, where runs wait that the server has not taken. To clear it
              too, run this there:
            </p>
            <CodeBlock className="select-all">{commandFor(request, reply.repoKey)}</CodeBlock>
          </>
        )}
        <FormError error={error} />
        <div className="flex justify-end gap-2">
          <button type="button" className="button" disabled={isPending} onClick={close}>
            {reply ? 'Close' : 'Cancel'}
          </button>
          {/* Another button for each step, so that a second press of Enter confirms nothing. */}
          {!reply && (
            <button
              key={preview ? 'forget' : 'preview'}
              type="submit"
              className={preview ? 'button border-bad/40 text-bad' : 'button button-primary'}
              disabled={isPending}
              onClick={(event) => event.detail > 1 && event.preventDefault()}
            >
              {preview ? (isPending ? 'Forgetting…' : 'Forget for good') : 'Show what will go'}
            </button>
          )}
        </div>
      </form>
    </Modal>
  )
}
