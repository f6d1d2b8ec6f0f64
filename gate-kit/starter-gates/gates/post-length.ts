// Blocks a post that is too long for X. It counts as X does, with X's own library: a link is 23 whatever its length,
// and an emoji or a CJK character is 2. It reports the length of every post, so that a wrong count would show.

import { resolve } from 'node:path'
import parseTweet from 'twitter-text/dist/esm/parseTweet.js'
import { block, gate, type HookInputOf, isTool, measure, pass } from '../../sdk'
import { isUnder, readText } from '../shared/files'
import { frontMatter } from '../shared/front-matter'
import { programsOf } from '../shared/programs'

const OPTIONS = {
  limit: 280,
  // Each of these files, at any depth of the folder, is one post. Front matter is not counted.
  folder: 'posts',
  files: /\.(?:txt|md)$/i,
  // Tools that post, and the fields of their input that may hold the text.
  tools: /^mcp__(?:(?:x|twitter)__.*(?:post|reply|send)|.*(?:post|create|send|reply).*tweet)/i,
  fields: ['text', 'status', 'content', 'message'],
}

// Finding links is slow on a huge text, and no post comes near this.
const LONGEST_WEIGHED = 30_000

gate(
  'PreToolUse',
  (input) => {
    const post = postIn(input)
    if (post === undefined) return pass()
    const length = post.length > LONGEST_WEIGHED ? post.length : parseTweet(post).weightedLength
    measure('characters', length, OPTIONS.limit)
    if (length <= OPTIONS.limit) return pass()
    return block(
      `This post counts as ${length} of ${OPTIONS.limit}, with each link as 23. Cut ${length - OPTIONS.limit}.`,
    )
  },
  { wayOut: true },
)

function postIn(input: HookInputOf<'PreToolUse'>): string | undefined {
  if (OPTIONS.tools.test(input.tool_name)) {
    return OPTIONS.fields.map((field) => input.tool_input[field]).find((value) => typeof value === 'string')
  }
  const isPost = (path: string) => isUnder(OPTIONS.folder, resolve(input.cwd, path)) && OPTIONS.files.test(path)
  // From the shell, a post can be weighed where the command spells it out.
  const writer = programsOf(input).find(({ name, writes }) => /^(?:cat|echo|printf)$/.test(name) && writes.some(isPost))
  if (writer) return frontMatter(writer.name === 'cat' ? writer.stdin : (writer.args.at(-1) ?? '')).body || undefined

  if (!isTool(input, 'Write', 'Edit') || !isPost(input.tool_input.file_path)) return undefined
  const edit = input.tool_input
  const replace = edit.replace_all ? 'replaceAll' : 'replace'
  const text =
    input.tool_name === 'Write'
      ? String(edit.content)
      : readText(edit.file_path)[replace](String(edit.old_string), () => String(edit.new_string))
  return frontMatter(text.replaceAll('\r\n', '\n')).body
}
