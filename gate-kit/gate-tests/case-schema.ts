import { isAbsolute, normalize } from 'node:path'
import { z } from 'zod'
import { EXPECTATION_NAMES, type Expectation, MAX_CASES } from '@/core/wire/gate-tests'

/** YAML reads `8080` and `true` as a number and a boolean; where text is wanted, they are text. */
const text = z.union([z.string(), z.number(), z.boolean()], { error: 'expected text' }).transform(String)
const object = z.record(z.string(), z.unknown())

const projectPath = z
  .string()
  .refine((path) => !isAbsolute(path) && !/^\.\.(?:\/|$)|^\.?\/?$|^\.git(?:\/|$)|\0/.test(normalize(path)), {
    error: 'expected a path inside the project, such as src/a.js',
  })
const files = z.record(
  projectPath,
  text.nullable().transform((content) => content ?? ''),
  { error: (issue) => (issue.code === 'invalid_key' ? issue.issues[0]?.message : undefined) },
)

/** What a whole file and a single case can both set. A case adds to its file's. */
const setting = {
  event: z.string().optional(),
  env: z.record(z.string(), text).optional(),
  files: files.optional(),
  committed: files.optional(),
}

const earlierCall = z.strictObject({
  tool: z.string(),
  input: object.default({}),
  output: text.default(''),
  failed: z.boolean().default(false),
})

const expectations = Object.fromEntries(EXPECTATION_NAMES.map((name) => [name, text.nullish()])) as Record<
  Expectation,
  z.ZodOptional<z.ZodNullable<typeof text>>
>

const caseSchema = z
  .strictObject({
    ...expectations,
    ...setting,
    tool: z.string().optional(),
    input: object.optional(),
    message: text.optional(),
    fields: object.optional(),
    stdin: z.string().optional(),
    earlier: z.array(earlierCall).optional(),
    repeat: z.int().min(1).max(100).default(1),
    says: text.optional(),
    leaves: z.record(projectPath, text.nullable()).optional(),
    /** The recorded run that the case was made from. */
    run: text.optional(),
  })
  .transform((entry, context) => {
    const refuse = (message: string) => {
      context.issues.push({ code: 'custom', message, input: entry })
      return z.NEVER
    }
    const [expect, ...others] = EXPECTATION_NAMES.filter((name) => entry[name] !== undefined)
    if (!expect || others.length > 0) return refuse(`a case needs exactly one of ${EXPECTATION_NAMES.join(', ')}`)
    if (entry.input && !entry.tool) return refuse('`input` needs a `tool`')
    if (entry.tool && entry.message !== undefined) return refuse('a case has a `tool` or a `message`, not both')
    if (expect === 'must-act' && !entry.leaves) return refuse('must-act needs `leaves`, to say what the gate writes')
    return { ...entry, expect, name: entry[expect] || entry.tool || entry.message || expect }
  })

export const caseFileSchema = z.strictObject({
  ...setting,
  gate: z.string().optional(),
  copy: z.array(projectPath).default([]),
  cases: z.array(caseSchema, { error: 'expected a list of cases' }).min(1, 'there are no cases').max(MAX_CASES),
})

export type GateCase = z.output<typeof caseSchema> & {
  line: number
  /** The files that the case itself adds, once `files` holds those of its file too. */
  ownFiles?: Record<string, string>
}

export interface CaseFile extends Omit<z.output<typeof caseFileSchema>, 'cases'> {
  /** From the project's root. */
  path: string
  cases: GateCase[]
}
