/** V8 hashes a longer string by its length alone, so a Map of such keys can take quadratic time. */
export const LONGEST_HASHED_KEY = 16_000

/** Remembers a function's results for as long as the returned function is kept. */
export function memoize<Keys extends string[], Value>(compute: (...keys: Keys) => Value): (...keys: Keys) => Value {
  const known = new Map<string, Value>()
  return (...keys) => {
    const key = keys.length === 1 ? (keys[0] as string) : keys.join('\0')
    if (key.length > LONGEST_HASHED_KEY) return compute(...keys)
    let value = known.get(key)
    if (value === undefined) {
      value = compute(...keys)
      known.set(key, value)
    }
    return value
  }
}
