/** Splits Markdown into its body and its front matter: `key: value` lines, where a value may be a list. */
export function frontMatter(text: string): { fields: Map<string, string[]>; body: string } {
  const match = /^\s*---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/.exec(text)
  const fields = new Map<string, string[]>()
  let values: string[] = []
  for (const line of match?.[1]?.split('\n') ?? []) {
    const [, key, value = ''] = /^(?:([\w-]+)\s*:|\s*-\s)(.*)$/.exec(line) ?? []
    if (key) {
      values = []
      fields.set(key.toLowerCase(), values)
    }
    const bare = value.replace(/\s#.*$/, '').trim()
    const items = /^\[.*\]$/.test(bare) ? bare.slice(1, -1).split(',') : [bare]
    values.push(...items.map((item) => item.trim().replace(/^(["'])(.*)\1$/, '$2')).filter(Boolean))
  }
  return { fields, body: text.slice(match?.[0].length ?? 0).trim() }
}

/** Whether a field is there and says something other than no. */
export function isSet(fields: Map<string, string[]>, key: string): boolean {
  return (fields.get(key) ?? []).some((value) => !/^(?:false|no|off|0|null|none|~|todo|tbd|pending)$/i.test(value))
}
