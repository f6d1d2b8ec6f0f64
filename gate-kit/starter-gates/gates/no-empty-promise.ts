// Refuses to let a turn end on a promise to carry on later. Once the turn ends nothing runs, so the promise is empty.
// It passes a question to the human, a wait for their approval, and a wait for work that really is running.

import { block, gate, pass, rule } from '../../sdk'
import { endsWithQuestion, ownWords, sentencesOf } from '../shared/prose'

const OPTIONS = {
  maxBlocksPerPrompt: 6,
  // Each is tested against one sentence of the last message, with code and quotations left out.
  promises: [
    /\b(?:I|we)(?:'ll| will|'m going to| am going to) (?:now |then |just )?(?:keep|continue|carry on|proceed|resume|press on)\b(?! (?:that|this|it) in mind| in mind| (?:the|that|this|it|them|your)\b.{0,40}\b(?:as is|as it is|unchanged))/i,
    /\b(?:I|we)(?:'ll| will)\b.{0,80}\b(?:report back|get back to you|follow up|circle back|check back|keep you (?:posted|updated)|let you know|update you)\b/i,
    /\b(?:I|we)(?:'ll| will)\b.{0,80}\b(?:later|shortly|in the background|in the meantime|in a (?:moment|minute|bit)|next\W*$)/i,
    /^\W*(?:next|now),? (?:I|we)(?:'ll| will|'m going to)\b/i,
    /\bstay tuned\b/i,
  ],
  // A message that says one of these is waiting for the human, which is a good reason to stop.
  waits: [
    /\b(?:once|when|after|if|until|as soon as) you(?:'ve| have)? (?:approve|confirm|reply|answer|decide|say|give|review|merge|provide|send|want|agree|sign)/i,
    /\b(?:wait(?:ing)? (?:for|on)|await(?:ing)?|pending|needs?) (?:your (?:approval|confirmation|go-ahead|decision|answer|reply|review|input|sign-off)|approval)\b/i,
    /\b(?:let me know|tell me|say the word|please (?:confirm|approve|review))\b/i,
  ],
}

gate(
  'Stop',
  (input) => {
    const message = ownWords(input.last_assistant_message)
    const promise = sentencesOf(message).find((sentence) => OPTIONS.promises.some((pattern) => pattern.test(sentence)))
    if (!promise) return pass()

    const waitsForHuman = endsWithQuestion(message) || OPTIONS.waits.some((pattern) => pattern.test(message))
    // Claude Code lists the background tasks and timers that will wake the session again.
    const waitsForWork = Boolean(input.background_tasks?.length || input.session_crons?.length)
    if (waitsForHuman || waitsForWork) return pass()

    rule('empty-promise')
    return block(
      `You wrote "${promise.trim().slice(0, 200)}", but nothing runs after this turn ends. ` +
        'Do that work now, or say plainly what is left undone and what you need.',
    )
  },
  { maxBlocksPerPrompt: OPTIONS.maxBlocksPerPrompt, wayOut: true },
)
