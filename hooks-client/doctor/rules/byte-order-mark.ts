import { BOM } from '../../settings/json-document'
import { projectRule } from '../rule'

export const byteOrderMark = projectRule('byte-order-mark', ({ project }) =>
  project.files
    .filter(({ text, file, pluginRoot }) => text.startsWith(BOM) && file.endsWith('.json') && !pluginRoot)
    .map(({ file }) => ({
      message: 'The file starts with a byte order mark. Claude Code 2.1.358 reads it; older versions ignore the file.',
      fix: 'Save it as UTF-8 without the mark.',
      at: { file, line: 1 },
    })),
)
