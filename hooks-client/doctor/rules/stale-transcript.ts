import { search } from '../code-search'
import { codeRule } from '../rule'

export const staleTranscript = codeRule('stale-transcript', ({ sources, text }, event) => {
  if (!event.endsWith('Stop') || text.includes('last_assistant_message') || !/["']assistant\\?["']/.test(text)) return
  // Counting its tokens or its calls is not reading it.
  if (!/[."'](?:content|text)\b/.test(text)) return
  const sighting = search(sources, /transcript_path/g)
  if (!sighting) return
  return {
    message: "This gate reads the agent's reply from the transcript, where the last one may not be written yet.",
    fix: "Read last_assistant_message from the hook's input.",
    at: sighting.at,
  }
})
