import { z } from 'zod'

/** A row's id in a query string. */
export const idParam = z.coerce.number().pipe(z.int32())

const STORABLE = [/^[^\0\p{Cs}]*$/u, 'must not hold a NUL character or half a surrogate pair'] as const

/** Text that is looked up exactly as it is given. */
export function exactText(most: number): z.ZodString {
  return z
    .string()
    .max(most)
    .regex(...STORABLE)
}

/** Text that the owner typed. */
export function writtenText(most: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(most)
    .regex(...STORABLE)
}
