import { BOM } from '../../settings/json-document'
import type { Rule } from '../rule'

export const byteOrderMark: Rule = {
  kind: 'byte-order-mark',
  check: ({ project }) =>
    project.files
      .filter(({ text, file, pluginRoot }) => text.startsWith(BOM) && file.endsWith('.json') && !pluginRoot)
      .map(({ file }) => ({
        severity: 'note',
        message:
          'The file starts with a byte order mark. Claude Code 2.1.358 reads it; older versions ignore the file.',
        fix: 'Save it as UTF-8 without the mark.',
        at: { file, line: 1 },
      })),
}
