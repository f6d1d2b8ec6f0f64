import type { OutcomeReply, SentOutcome } from '@/domain/compare/outcome'
import { callApi, requireDestination } from '@/hooks-client/api'
import { printable } from '../terminal'

export async function outcome(sent: SentOutcome): Promise<void> {
  const { unknownSessions } = await callApi<OutcomeReply>(requireDestination(), '/api/v1/outcomes', {
    body: { outcomes: [sent] },
  })
  console.log(printable(`Recorded ${sent.result} for ${sent.check ? `${sent.check} in ` : ''}session ${sent.session}.`))
  if (unknownSessions.length > 0)
    console.error(
      'Gatewatch has not seen that session yet. The result counts once it has; if it never does, check the id.',
    )
}
