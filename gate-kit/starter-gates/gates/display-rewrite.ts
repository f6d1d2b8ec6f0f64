// Replaces characters that your terminal garbles. Only the display changes: the transcript keeps the original.

import { gate, pass, rewrite } from '../../sdk'

const OPTIONS = {
  // Use single characters: text arrives in pieces, and a longer key could be split between two.
  replacements: {
    '—': '--',
    '–': '-',
    '‘': "'",
    '’': "'",
    '“': '"',
    '”': '"',
    '…': '...',
    '→': '->',
    '←': '<-',
    '•': '*',
    '\u00a0': ' ',
  },
}

gate(
  'MessageDisplay',
  ({ delta }) => {
    const replacements = new Map(Object.entries(OPTIONS.replacements))
    const shown = Array.from(delta, (character) => replacements.get(character) ?? character).join('')
    return shown === delta ? pass() : rewrite(shown)
  },
  // On empty or malformed input the original text is shown, with no error beside it.
  { onError: 'pass' },
)
