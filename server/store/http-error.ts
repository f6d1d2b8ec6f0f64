import { UserError } from '@/core/user-error'

/** A refusal with a status of its own. Any other `UserError` is answered with 400. */
export class HttpError extends UserError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message)
  }
}

export function found<Value>(value: Value | null | undefined, what: string): Value {
  if (value === null || value === undefined) throw new HttpError(404, `There is no such ${what}.`)
  return value
}
