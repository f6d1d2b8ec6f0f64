import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, relative, resolve } from 'node:path'
import { simpleCommands } from '@/core/shell/commands'
import { folded } from './folders'
import { recall, remember } from './memory'
import { readPrivacy, recordingOfPath } from './privacy'

/** A run or a step of a session that is not itself private. */
export interface Act {
  session: string
  at: number
  cwd: string
  /** JSON values that hold all of its text. */
  content: unknown[]
}

const PATH_FIELD = /^(?:file_?path|notebook_path|path)$/i
const MAX_MOVES = 20

/** Whether an act names anything in a private folder. If so, its session is remembered. */
export function touchesPrivate({ session, at, cwd, content }: Act): boolean {
  const { folders } = readPrivacy()
  if (folders.length === 0) return false
  const fields = textFields(content)
  // Quotes and backslashes may stand anywhere in a path that a shell reads.
  const text = folded(fields.map(([, value]) => value).join('\n')).replace(/["'\\]/g, '')
  const named = folders.filter((folder) => text.includes(plain(basename(folder))))
  const bases =
    named.length > 0 ? [cwd, ...fields.flatMap(([key, value]) => (key === 'command' ? movesIn(value, cwd) : []))] : []
  const touches =
    named.some((folder) => spellingsOf(folder, bases).some((spelling) => standsIn(text, plain(spelling)))) ||
    // A link may lead there under another name.
    fields.some(([key, value]) => PATH_FIELD.test(key) && value.length < 4096 && isPrivateFile(resolve(cwd, value)))
  if (touches) remember({ session, at })
  return touches
}

/** Whether what an agent says at this time may retell a private file that it has seen. */
export function mayRetell(session: string, at: number): boolean {
  return readPrivacy().folders.length > 0 && at >= (recall().touches.get(session) ?? Infinity)
}

const plain = (path: string): string => folded(path).replace(/["'\\]/g, '')

const isPrivateFile = (path: string): boolean =>
  [path, dirname(path)].some((place) => recordingOfPath(place) !== 'full')

/** Each text with the name of its field. Not recursive: an input may be nested without limit. */
function textFields(content: unknown[]): [key: string, text: string][] {
  const fields: [string, string][] = []
  const waiting: object[] = [content]
  for (let value = waiting.pop(); value; value = waiting.pop()) {
    for (const [key, item] of Object.entries(value)) {
      if (typeof item === 'string') fields.push([key, item])
      else if (typeof item === 'object' && item) waiting.push(item)
    }
  }
  return fields
}

/** The folders that a command changes to. */
function movesIn(command: string, cwd: string): string[] {
  const moves: string[] = []
  for (const { words } of simpleCommands(command)) {
    const [program, target] = words.map(({ text }) => text)
    if ((program !== 'cd' && program !== 'pushd') || moves.length >= MAX_MOVES) continue
    moves.push(resolve(moves.at(-1) ?? cwd, (target ?? '~').replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, homedir)))
  }
  return moves
}

function spellingsOf(folder: string, bases: string[]): string[] {
  const fromHome = relative(homedir(), folder)
  const relatives = bases
    .filter(isAbsolute)
    .map((base) => relative(base, folder))
    .filter(Boolean)
  return [
    folder,
    ...['~', '$HOME', `\${HOME}`].map((home) => `${home}/${fromHome}`),
    ...relatives.flatMap((path) => [path, `./${path}`]),
  ]
}

/** Whether a text has a path whole, and not as the start of a longer name or the end of another relative path. */
function standsIn(text: string, path: string): boolean {
  for (let at = text.indexOf(path); at >= 0; at = text.indexOf(path, at + 1)) {
    const isStart = /^[/~$]|^\.\./.test(path) || !/[\w./-]/.test(text[at - 1] ?? '')
    if (isStart && !/^(?:[\w-]|\.\w)/.test(text.slice(at + path.length, at + path.length + 2))) return true
  }
  return false
}
