/** Reserved words that may stand before a program, or alone. */
export const KEYWORD = /^(?:if|then|elif|else|fi|while|until|do|done|esac|!|\{|\})$/
export const ASSIGNMENT = /^[A-Za-z_]\w*=/
export const SHELL = /^(?:sh|bash|zsh|dash|ksh|fish)$/
