/** Reads CSV as a spreadsheet does: any line break outside quotes ends a row. */
export function readCsv(text: string) {
  const rows: string[][] = [[]]
  for (const [, quoted, bare, end] of text
    .replace(/^\uFEFF/, '')
    .matchAll(/(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r\n|\r|\n)/gy)) {
    rows.at(-1)?.push(quoted?.replaceAll('""', '"') ?? bare)
    if (end !== ',') rows.push([])
  }
  const [header, ...records] = rows.slice(0, -1)
  if (records.some((record) => record.length !== header.length)) throw new Error('The rows differ in length.')
  return records.map((record) => Object.fromEntries(header.map((name, i) => [name, record[i]])))
}
