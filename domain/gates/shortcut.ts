/** Somewhere that the command palette can jump to. */
export interface Shortcut {
  kind: 'Screens' | 'Gates' | 'Repos' | 'Personas' | 'Agents' | 'Sessions'
  name: string
  detail?: string
  href: string
}

export function matchesWords(text: string, search: string): boolean {
  const lower = text.toLowerCase()
  return searchWords(search).every((word) => lower.includes(word))
}

export function searchWords(search: string): string[] {
  return search.toLowerCase().split(/\s+/).filter(Boolean).slice(0, 8)
}
