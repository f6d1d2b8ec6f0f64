import type { TranscriptReply } from '@/core/wire/transcript'
import type { Story } from '../studio'
import { threadsOf } from '../transcript'

const BATCH_SESSIONS = 100

/** Every session's transcript, sent after its runs. */
export const conversations: Story = {
  async afterwards({ sessions, api }, random) {
    for (let sent = 0; sent < sessions.length; sent += BATCH_SESSIONS) {
      const threads = sessions.slice(sent, sent + BATCH_SESSIONS).flatMap((session) => threadsOf(session, random))
      const { rejected } = await api<TranscriptReply>('/api/v1/transcripts', { body: { threads } })
      if (rejected[0]) throw new Error(`The server rejected a made-up entry: ${rejected[0].reason}`)
    }
  },
}
