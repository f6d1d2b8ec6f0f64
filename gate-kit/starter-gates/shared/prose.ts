/** What a message says in its own voice: without code, quotations and Markdown emphasis, and with plain apostrophes. */
export function ownWords(message: string | undefined): string {
  return (message ?? '')
    .replaceAll('\r\n', '\n')
    .split('```')
    .filter((_part, index) => index % 2 === 0)
    .join('\n')
    .replace(/`[^`\n]{0,500}`|"[^"\n]{0,500}"|“[^”\n]{0,500}”|^>.*$/gm, ' ')
    .replace(/[*_]/g, '')
    .replaceAll('’', "'")
    .replaceAll('\u00a0', ' ')
    .trim()
}

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?])\s|\n/).filter((sentence) => sentence.trim())
}

/** Whether the last paragraph, or the one that a closing list of options follows, holds a question. */
export function endsWithQuestion(text: string): boolean {
  const closing = text.split(/\n[ \t]*\n/).findLast((paragraph) => !/^\s*(?:-|\d+[.)])\s[^?]*$/.test(paragraph))
  return /\?(?:\s|\)|$)|？/.test(closing ?? '')
}
