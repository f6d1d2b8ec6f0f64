/** Replaces a path wherever it stands whole in a text, and not as a part of a longer one. */
export function replacePath(text: string, path: string, replacement: string): string {
  return replaceBefore(text, path, '(?![\\w./-])', replacement)
}

/** Repoints the paths at and under an absolute folder. /work/shop-admin is not under /work/shop. */
export function moveFolder(text: string, folder: string, target: string): string {
  return /^\/./.test(folder) ? replaceBefore(text, folder, '(?![\\w.-])', target) : text
}

function replaceBefore(text: string, path: string, boundary: string, replacement: string): string {
  const escaped = path.replace(/[^\w/]/g, '\\$&')
  return text.replace(new RegExp(`(?<![\\w./-])${escaped}${boundary}`, 'g'), () => replacement)
}
