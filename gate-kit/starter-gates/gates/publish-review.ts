// Blocks publishing while any file in the folder, at any depth, lacks a review mark in its front matter:
//
//   ---
//   reviewed: true
//   ---

import { block, gate, pass } from '../../sdk'
import { filesUnder, listed, readText } from '../shared/files'
import { frontMatter, isSet } from '../shared/front-matter'
import { programsOf, startsWithAny } from '../shared/programs'

const OPTIONS = {
  folder: 'articles',
  files: /\.(?:md|mdx|markdown)$/i,
  // Any one of these marks a file as reviewed.
  marks: ['reviewed', 'reviewed-by', 'reviewed_by'],
  // What publishes the folder.
  commands: ['git push', 'npm publish', 'npm run publish', 'npm run deploy', 'make publish', 'make deploy'],
  tools: /^mcp__.+__.*(?:publish|deploy)(?![a-z])/,
}

gate(
  'PreToolUse',
  (input) => {
    const publishes =
      OPTIONS.tools.test(input.tool_name) ||
      programsOf(input).some((program) => startsWithAny(program, OPTIONS.commands))
    if (!publishes) return pass()

    const unreviewed = filesUnder(OPTIONS.folder).filter((path) => OPTIONS.files.test(path) && !isReviewed(path))
    if (unreviewed.length === 0) return pass()
    return block(
      `This would publish files that nobody has reviewed:\n${listed(unreviewed)}\n` +
        `Have them reviewed, or move them out of ${OPTIONS.folder}/.`,
    )
  },
  { wayOut: true, onError: 'block' },
)

function isReviewed(path: string): boolean {
  const { fields } = frontMatter(readText(path))
  return OPTIONS.marks.some((mark) => isSet(fields, mark))
}
