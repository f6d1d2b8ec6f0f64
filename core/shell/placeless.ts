import { simpleCommands } from './commands'
import { baseName } from './programs'

/** The flags with which a program is told in which folder to work. */
const FOLDER_FLAGS = new Map([
  ['git', /^(?:-C|--git-dir|--work-tree)$/],
  ['make', /^(?:-C|--directory)$/],
  ['npm', /^--prefix$/],
  ['pnpm', /^(?:-C|--dir)$/],
  ['yarn', /^--cwd$/],
  ['bun', /^--cwd$/],
  ['uv', /^--(?:directory|project)$/],
  ['poetry', /^(?:-C|--directory)$/],
  ['go', /^-C$/],
  ['cargo', /^(?:-C|--manifest-path)$/],
  ['terraform', /^-chdir$/],
])
const CHANGES_FOLDER = /^(?:cd|pushd|popd)$/

/** A program's arguments, less those that name the folder to work in. */
export function withoutFolder(program: string, args: string[]): string[] {
  const flag = FOLDER_FLAGS.get(baseName(program))
  return args.filter((arg, at) => !flag?.test(arg.split('=')[0] ?? '') && !flag?.test(args[at - 1] ?? ''))
}

/** The words of a command's parts, less all that says where it runs: `cd a && git -C b commit` is `git commit`. */
export function placelessWords(command: string): string[][] {
  return simpleCommands(command).flatMap(({ words, writes, stdin }) => {
    const texts = words.map(({ text }) => text)
    if (texts.length === 0 || CHANGES_FOLDER.test(texts[0] ?? '')) return []
    const kept = withoutFolder(texts[0] ?? '', texts)
    return [[...kept, ...writes.map(({ text }) => `>${text}`), ...stdin]]
  })
}
