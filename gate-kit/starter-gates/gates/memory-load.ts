// At the start of a session, loads the notes that bear on the work in hand: those marked `always: true` in their front
// matter, then those that match the branch, the last commits and the changed files. The rest are only named.
// Too much memory is worse than none, so it keeps to a budget, and never loads a note that another supersedes.

import { context, gate, measure, pass } from '../../sdk'
import { git } from '../shared/git'
import { readNotes, searchNotes, showNote, withinBudget } from '../shared/memory'

const OPTIONS = {
  // Markdown or text files, at any depth. Keep it the same in memory-check.
  folder: '.claude/memory',
  // In characters. Claude Code cuts anything over 10,000 to a short preview.
  budget: 4000,
}

gate('SessionStart', () => {
  const notes = readNotes(OPTIONS.folder).filter((note) => !note.replacedBy)
  if (notes.length === 0) return pass()

  const workInHand = [
    git('branch', '--show-current'),
    git('log', '-5', '--format=%s'),
    git('diff', '--name-only', 'HEAD'),
  ]
  const relevant = new Set([...notes.filter((note) => note.always), ...searchNotes(notes, workInHand.join('\n'))])
  const loaded = withinBudget([...relevant].map(showNote), OPTIONS.budget)
  const others = notes.filter((note) => !loaded.includes(showNote(note)))
  const text = withinBudget([loaded, ...others.map((note) => `Not loaded: ${note.id} (${note.title})`)], OPTIONS.budget)

  measure('characters', text.length, OPTIONS.budget)
  return text ? context(text) : pass()
})
