// For reading the answer of a hook as an agent does that checks no types.

export type Answer = Record<string, unknown>

export function isAnswer(value: unknown): value is Answer {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function parseAnswer(text: string): Answer | undefined {
  try {
    return text.trimStart().startsWith('{') ? JSON.parse(text) : undefined
  } catch {
    return undefined
  }
}

/** What stands under `hookSpecificOutput`. */
export function nestedIn(json: object | undefined): Answer {
  return isAnswer(json) && isAnswer(json.hookSpecificOutput) ? json.hookSpecificOutput : {}
}

/** The first of these that is any text. */
export function firstText(...values: unknown[]): string | undefined {
  return values.find((value): value is string => typeof value === 'string' && value.trim() !== '')
}
