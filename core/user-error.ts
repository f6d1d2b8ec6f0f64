import type { z } from 'zod'

/** A failure whose message names the cause and is meant for the user: shown as it is, with no stack. */
export class UserError extends Error {}

/** That, or a refusal by the system, whose message names the file. */
export const isUserFault = (error: unknown): error is Error =>
  error instanceof UserError || (error instanceof Error && 'syscall' in error)

/** How the library's own messages begin. Any other was written for its field. */
const STOCK_MESSAGE = /^(Too (small|big)|Invalid)\b/

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
}

function limitWords(origin: string, side: 'least' | 'most', limit: number | bigint, inclusive = true): string {
  const count = limit.toLocaleString('en-US')
  if (origin !== 'string' && origin !== 'array') {
    return `must be ${inclusive ? `at ${side}` : side === 'least' ? 'more than' : 'less than'} ${count}`
  }
  if (side === 'least' && limit === 1) return 'must not be empty'
  return `must have at ${side} ${count} ${origin === 'string' ? 'characters' : 'items'}`
}

function plainMessage(issue: z.core.$ZodIssue): string {
  if (!STOCK_MESSAGE.test(issue.message)) return issue.message
  switch (issue.code) {
    case 'too_small':
      return limitWords(issue.origin, 'least', issue.minimum, issue.inclusive)
    case 'too_big':
      return limitWords(issue.origin, 'most', issue.maximum, issue.inclusive)
    case 'invalid_type':
      return issue.message.endsWith('undefined')
        ? 'is missing'
        : `must be ${TYPE_WORDS[issue.expected] ?? issue.expected}`
    case 'invalid_value':
      return `must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.join(', ')}`
    case 'invalid_key':
      return 'is not a known name'
    default:
      return 'is not in a form that is understood'
  }
}

/** What is wrong with a value, naming each field. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 5)
    .map((issue) => (issue.path.length > 0 ? `${issue.path.join('.')}: ` : '') + plainMessage(issue))
    .join('; ')
}
