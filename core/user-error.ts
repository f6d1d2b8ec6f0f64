import type { z } from 'zod'

/** A failure whose message names the cause and is meant for the user: shown as it is, with no stack. */
export class UserError extends Error {}

/** What is wrong with a value, naming each field. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ')
}
