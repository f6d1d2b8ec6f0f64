import { shellQuote, singleQuoted } from '@/core/shell/programs'

/** A command to copy. A gate's name is its owner's text, so it is quoted wherever a shell would read it. */
export function gateCommandLine(subcommand: string, gate: string): string {
  return `gatewatch ${subcommand} ${shellQuote(gate)}`
}

/** The same for any words. A path or an option stays bare where no shell would read anything into it. */
export function commandLine(...words: string[]): string {
  return ['gatewatch', ...words.map((word) => (/^[\w/.-][\w/.:@+-]*$/.test(word) ? word : singleQuoted(word)))].join(
    ' ',
  )
}
