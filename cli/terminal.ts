import { clip } from '@/hooks-client/protocol/clip'

/** Users' text, with every control character but newline and tab spelled out so that it cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`)
}

export function oneLine(text: string, most = 100): string {
  return printable(clip(text.trim().replace(/\s+/g, ' '), most))
}

export function indented(text: string, spaces: number): string {
  return printable(text).replace(/^/gm, ' '.repeat(spaces))
}
