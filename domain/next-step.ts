import { z } from 'zod'
import { commandLine } from './command-line'

export const nextStepSchema = z
  .object({
    line: z.string().meta({ description: 'Quoted for a POSIX shell, to run where the repos are.' }),
    does: z.string(),
    resolves: z.boolean().meta({ description: 'False where it only takes the next step.' }),
  })
  .meta({ id: 'NextStep' })

/** A command for the owner to copy. The server runs nothing. */
export type NextStep = z.infer<typeof nextStepSchema>

/** Null where a word holds a control character, with which a pasted line could act before it is read. */
export function step(words: string[], does: string, resolves = false): NextStep | null {
  return words.some((word) => /\p{Cc}/u.test(word)) ? null : { line: commandLine(...words), does, resolves }
}

export const stepLabel = ({ resolves }: NextStep): string => (resolves ? 'Run' : 'Next')
