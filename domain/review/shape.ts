import { uniq } from 'es-toolkit'
import { clip } from '@/core/clip'
import { simpleCommands } from '@/core/shell/commands'
import { baseName } from '@/core/shell/programs'
import type { HookInput } from '@/core/wire/run'
import { callIn } from '../attempt'

const READ_CHARS = 1000
const SHAPE_CHARS = 80
const MOST_COMMANDS = 3
/** How many words after these programs name what they do. Any other program's arguments are data. */
const SUBCOMMANDS: [RegExp, number][] = [
  [/^(gh|glab|aws|az|gcloud)$/, 2],
  [/^(git|npm|pnpm|yarn|bun|npx|uvx?|pip3?|poetry|cargo|go|make|just|docker|kubectl|helm|terraform|brew|apt|sudo)$/, 1],
]
const RUNS_ANOTHER = /^(run|exec|compose)$/

function commandShape(words: string[]): string {
  const start = words.findIndex((word) => !/^\w+=/.test(word))
  const [path = '', ...rest] = start < 0 ? [] : words.slice(start)
  const program = path.slice(path.lastIndexOf('/') + 1)
  const depth = SUBCOMMANDS.find(([programs]) => programs.test(program))?.[1] ?? 0
  const leading = rest.slice(0, depth === 1 && RUNS_ANOTHER.test(rest[0] ?? '') ? 2 : depth)
  // Flags stay, since `git push --force` is not the same act as `git push`.
  const flags = rest.flatMap((word) => /^--?[a-z][\w-]*/i.exec(word)?.[0] ?? [])
  return [program, ...leading.filter((word) => /^[a-z][\w:-]*$/i.test(word)), ...new Set(flags.sort())].join(' ')
}

/** What calls of one kind share: a command without its data, a file's type, a URL's host. */
export function shapeOf(input: HookInput): string | null {
  const { command, file: path, url } = callIn(input) ?? {}
  if (command) {
    const shapes = simpleCommands(clip(command, READ_CHARS))
      .map(({ words }) => commandShape(words.map((word) => word.text)))
      .filter((shape) => shape !== '' && shape !== 'cd')
    return clip(uniq(shapes).slice(0, MOST_COMMANDS).join('; '), SHAPE_CHARS) || null
  }
  if (path) {
    const name = baseName(path)
    const dot = name.lastIndexOf('.')
    return clip(dot > 0 ? `*${name.slice(dot)}` : name, SHAPE_CHARS) || null
  }
  return url && URL.canParse(url) ? clip(new URL(url).host, SHAPE_CHARS) || null : null
}
