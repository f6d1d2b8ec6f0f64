/** Whether a text is these pieces in order, with any text between them. Taking each at its first place needs no backtracking. */
export function fitsPieces([first = '', ...rest]: string[], text: string): boolean {
  const last = rest.pop()
  if (last === undefined) return text === first
  let at = first.length
  for (const piece of rest) {
    const found = text.indexOf(piece, at)
    if (found < 0) return false
    at = found + piece.length
  }
  return text.startsWith(first) && text.endsWith(last) && text.length - last.length >= at
}
