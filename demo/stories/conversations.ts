import { chunk } from 'es-toolkit'
import type { TranscriptReply } from '@/core/wire/transcript'
import type { Story } from '../studio'
import { threadsOf } from '../transcript'

const BATCH_SESSIONS = 100

/** Every session's transcript, sent after its runs. */
export const conversations: Story = {
  async afterwards({ sessions, api }, random) {
    for (const batch of chunk(sessions, BATCH_SESSIONS)) {
      const threads = batch.flatMap((session) => threadsOf(session, random))
      const { rejected } = await api<TranscriptReply>('transcripts', { threads })
      if (rejected[0]) throw new Error(`The server rejected a made-up entry: ${rejected[0].reason}`)
    }
  },
}
