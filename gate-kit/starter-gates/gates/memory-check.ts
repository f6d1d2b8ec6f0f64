// On each prompt, searches the notes and adds the few that bear on it. It also points out a fact that no longer holds.
// A note says what it replaces in its front matter, as words or as the file name of an older note:
//
//   ---
//   supersedes: [deploy to Heroku, old-hosting.md]
//   ---

import { context, gate, measure, pass, rule } from '../../sdk'
import { readNotes, searchNotes, showNote, termsOf, withinBudget } from '../shared/memory'

const OPTIONS = {
  // Markdown or text files, at any depth. Keep it the same in memory-load.
  folder: '.claude/memory',
  // In characters, for each prompt.
  budget: 2000,
  maxNotes: 3,
}

gate('UserPromptSubmit', ({ prompt }) => {
  const notes = readNotes(OPTIONS.folder)
  const found = searchNotes(notes, prompt).slice(0, OPTIONS.maxNotes)
  const said = new Set(termsOf(prompt))
  const isSaid = (fact: string) => termsOf(fact).length > 0 && termsOf(fact).every((term) => said.has(term))

  const corrections = [
    ...notes.flatMap((note) => note.supersedes.filter(isSaid).map((fact) => ({ fact, note }))),
    ...found.flatMap((old) => (old.replacedBy ? [{ fact: old.title, note: old.replacedBy }] : [])),
  ].filter(({ note }) => !note.replacedBy)
  const current = [...corrections.map(({ note }) => note), ...found.filter((note) => !note.replacedBy)]
  const parts = [
    ...corrections.map(({ fact, note }) => `The prompt touches on "${fact}", which ${note.id} supersedes. Say so.`),
    ...current.map(showNote),
  ]
  const text = withinBudget([...new Set(parts)], OPTIONS.budget)
  if (!text) return pass()

  rule(corrections.length > 0 ? 'superseded-fact' : 'related-notes')
  measure('characters', text.length, OPTIONS.budget)
  return context(text)
})
