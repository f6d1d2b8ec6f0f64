export function distinct<Item>(items: readonly Item[]): Item[] {
  return [...new Set(items)]
}

/** Sorted. */
export function reposOf(items: readonly { repo: string }[]): string[] {
  return distinct(items.map(({ repo }) => repo)).sort()
}
