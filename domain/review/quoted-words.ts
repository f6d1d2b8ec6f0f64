import { uniq } from 'es-toolkit'
import { simpleCommands } from '@/core/shell/commands'

export const FILLER = new Set(
  `a an and are not the for with this that you your use from instead allowed blocked please must only never new
  command commands gate guard hook check block has was can cannot before after into here to of in on is it be or as at by
  no do if so its but have`.split(/\s+/),
)
/** These carry out the text that they are handed, so quotes do not make it harmless. */
const INTERPRETERS = /^(ba|z|da|k)?sh$|^(eval|ssh|xargs|watch|su|node|python[\d.]*|perl|ruby|psql|mysql|sqlite3)$/
const HAS_SPACE = /\s/

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
}

/**
 * The words of a gate's objection that a command holds only as text: inside a quoted phrase or a here-document.
 * None if any other word of the objection is among the command's arguments, since the gate may have meant that one.
 */
export function quotedWords(command: string, objection: string): string[] {
  const commands = simpleCommands(command).map(({ words }) => words)
  const isInterpreted = commands.flat().some(({ text }) => INTERPRETERS.test(text.slice(text.lastIndexOf('/') + 1)))
  if (isInterpreted) return []
  // One quoted word, such as "--force" or "$HOME", is still an argument that acts.
  const acting = commands.map((words) =>
    words.map(({ text, unquoted }) => (HAS_SPACE.test(text) ? unquoted : text)).map(wordsOf),
  )
  const programs = new Set(acting.flatMap((words) => words[0] ?? []))
  const args = new Set(acting.flatMap((words) => words.slice(1).flat()))
  const present = new Set(wordsOf(command))
  const named = uniq(wordsOf(objection.replaceAll(command, ''))).filter(
    (word) => word.length > 1 && !FILLER.has(word) && present.has(word),
  )
  if (named.some((word) => args.has(word))) return []
  const quoted = named.filter((word) => !programs.has(word))
  return quoted.length >= named.length - quoted.length + 1 ? quoted : []
}
