/** Undefined for text that is not JSON, such as a line that a crash cut short. */
export function parseJson(text: string | null): unknown {
  try {
    return JSON.parse(text ?? '')
  } catch {
    return undefined
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** A copy of a JSON value with every string in it changed. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (value === undefined) return value
  return JSON.parse(JSON.stringify(value), (_key, item) => (typeof item === 'string' ? change(item) : item))
}

/** The values of JSON lines, without the lines that are blank or were cut short. */
export function parseJsonLines(text: string | null): unknown[] {
  return (text ?? '')
    .split('\n')
    .map((line) => line && parseJson(line))
    .filter(Boolean)
}
