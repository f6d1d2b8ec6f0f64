import { shellQuote } from '@/core/shell/programs'

/** A command to copy. A gate's name is its owner's text, so it is quoted wherever a shell would read it. */
export function gateCommandLine(subcommand: string, gate: string): string {
  return `gatewatch ${subcommand} ${shellQuote(gate)}`
}
