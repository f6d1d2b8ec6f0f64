import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { type Document, parseDocument } from 'yaml'
import type { z } from 'zod'
import { CASES_DIR } from '@/core/agents/claude-code/paths'
import { UserError } from '@/core/user-error'
import { lineFinder, offsetOf } from '@/hooks-client/files/document-lines'
import { readSmallFile, statOrNull } from '@/hooks-client/files/read-file'
import { type CaseFile, caseFileSchema } from './case-schema'

const MAX_FILE_BYTES = 8 * 1024 * 1024

/** A case file that cannot be run as it stands. */
export class CaseFileError extends UserError {
  constructor(
    readonly file: string,
    readonly line: number,
    readonly problem: string,
  ) {
    super(`${file}:${line}: ${problem}`)
  }
}

/** The name of a gate's case file, without its extension. */
export function caseFileStem(gate: string): string {
  return gate.replace(/[^\p{L}\p{N}._-]+/gu, '-').replace(/^[.-]+|-$/g, '') || 'gate'
}

/** A project's case files, as paths from its root. */
export function caseFilePaths(projectDir: string): string[] {
  const dir = join(projectDir, CASES_DIR)
  const names = statOrNull(dir)?.isDirectory() ? readdirSync(dir) : []
  return names
    .filter((name) => /^[^.].*\.ya?ml$/i.test(name))
    .sort()
    .map((name) => `${CASES_DIR}/${name}`)
}

export function readCaseText(projectDir: string, path: string): string {
  const bytes = readSmallFile(join(projectDir, path), MAX_FILE_BYTES)
  if (!bytes) throw new CaseFileError(path, 1, 'this is not a readable file of at most 8 MB')
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n')
  } catch {
    throw new CaseFileError(path, 1, 'this is not UTF-8; save it as UTF-8')
  }
}

export function parseCaseFile(path: string, text: string): CaseFile {
  const document = parseDocument(text, { prettyErrors: false, merge: true })
  const lineAt = lineFinder(text)
  const [syntaxError] = document.errors
  if (syntaxError) throw new CaseFileError(path, lineAt(syntaxError.pos[0]), syntaxError.message)

  const parsed = caseFileSchema.safeParse(contentOf(document, path))
  if (!parsed.success) {
    const issue = parsed.error.issues[0] as z.core.$ZodIssue
    const at = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path
    const field = issue.path.findLast((key) => typeof key === 'string' && key !== 'cases')
    throw new CaseFileError(
      path,
      lineAt(offsetOf(document, at)),
      field ? `${String(field)}: ${issue.message}` : issue.message,
    )
  }
  const cases = parsed.data.cases.map((entry, index) => ({
    ...entry,
    line: lineAt(offsetOf(document, ['cases', index])),
  }))
  return { ...parsed.data, path, cases }
}

function contentOf(document: Document, path: string): unknown {
  try {
    const content = document.toJS() ?? { cases: [] }
    // Finds an alias that contains itself, which no input can hold.
    JSON.stringify(content)
    return content
  } catch (error) {
    throw new CaseFileError(path, 1, (error as Error).message.split('\n')[0] ?? '')
  }
}
