import { printable } from '../terminal'

export function oneLine(text: string, most = 100): string {
  const line = text.trim().replace(/\s+/g, ' ')
  return printable(line.length > most ? `${line.slice(0, most - 1)}…` : line)
}

export function indented(text: string, spaces: number): string {
  return printable(text).replace(/^/gm, ' '.repeat(spaces))
}
