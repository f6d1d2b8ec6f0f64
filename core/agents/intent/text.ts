// What a hook meant is read from its output in the same way under every agent.

/** A crash or a refusal shows at the start or the end of the output. Reading no more keeps judging quick. */
const EDGE = 2000
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours begin with one.
const COLOUR = /\u001b\[[\d;]{0,20}m/g

/** The part of an output that is searched, without colours. */
export function edges(output: string): string {
  const text = output.length > 2 * EDGE ? `${output.slice(0, EDGE)}\n${output.slice(-EDGE)}` : output
  return text.replace(COLOUR, '').trim()
}

export function linesOf(output: string): string[] {
  return edges(output).split(/\r?\n/)
}

export function anyOf(patterns: RegExp[], flags = ''): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join('|'), flags)
}

/** Many hooks print their input back, and that can hold anything. */
export function echoesInput(output: string): boolean {
  return /["'](?:session_?id|hook_event_name|tool_input)["']/i.test(output)
}
