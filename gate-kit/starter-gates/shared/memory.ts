import { basename } from 'node:path'
import MiniSearch from 'minisearch'
import { filesUnder, readText } from './files'
import { frontMatter, isSet } from './front-matter'

export interface MemoryNote {
  /** Its path from the project's root. */
  id: string
  title: string
  body: string
  tags: string
  always: boolean
  /** Facts that no longer hold, or the file names of notes that stated them. */
  supersedes: string[]
  /** The note that names this one under `supersedes`. */
  replacedBy?: MemoryNote | undefined
}

const STOP_WORDS = new Set(
  `a about add after all also an and any are as at be been but by can could did do does fix for from get had has have how i
  if in into is it its just let like main make master me more my need new no not now of on one or our out please should so
  some than that the their them then there these they this to up us use used was we were what when where which who why
  will with would you your`.split(/\s+/),
)

export function readNotes(folder: string): MemoryNote[] {
  const notes = filesUnder(folder)
    .filter((path) => /\.(?:md|txt)$/i.test(path))
    .map((id): MemoryNote => {
      const { fields, body } = frontMatter(readText(id))
      const title = fields.get('title')?.[0] ?? /^# (.+)/.exec(body)?.[1] ?? basename(id).replace(/\.\w+$/, '')
      const tags = fields.get('tags')?.join(' ') ?? ''
      return { id, title, body, tags, always: isSet(fields, 'always'), supersedes: fields.get('supersedes') ?? [] }
    })
  const successors = new Map(notes.flatMap((note) => note.supersedes.map((old) => [basename(old), note])))
  return notes.map((note) => ({ ...note, replacedBy: successors.get(basename(note.id)) }))
}

/** The words that count in a text: lower case, singular, and without the commonest. */
export function termsOf(text: string): string[] {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])
    .filter((word) => !STOP_WORDS.has(word))
    .map((word) => word.replace(/(?<=...)(?<!s)s$/, ''))
}

/** The notes about a text, best first: those that share two terms with it, or one term of a title or tag. */
export function searchNotes(notes: MemoryNote[], text: string): MemoryNote[] {
  const index = new MiniSearch<MemoryNote>({ fields: ['title', 'tags', 'body'], tokenize: termsOf })
  index.addAll(notes)
  const byId = new Map(notes.map((note) => [note.id, note]))
  const query = [...new Set(termsOf(text))].slice(0, 500)
  return index
    .search(query.join(' '), { boost: { title: 3, tags: 3 } })
    .filter(
      ({ terms, match }) =>
        terms.length > 1 ||
        Object.values(match)
          .flat()
          .some((field) => field !== 'body'),
    )
    .flatMap(({ id }) => byId.get(id) ?? [])
}

export function showNote(note: MemoryNote): string {
  return `From ${note.id}:\n${note.body}`
}

/** Joins as many of the parts as fit, in their order. A part is never cut: half a note can say the opposite. */
export function withinBudget(parts: string[], budget: number): string {
  let text = ''
  for (const part of parts) {
    const longer = text ? `${text}\n\n${part}` : part
    if (longer.length <= budget) text = longer
  }
  return text
}
