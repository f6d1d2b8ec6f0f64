import { groupBy } from '@/core/group-by'
import type { Mode } from '@/core/shell/mode-line'
import { UserError } from '@/core/user-error'
import { shortPath } from '../files/paths'
import { separatedCopies } from '../install/copies'
import { editFile } from '../install/edit-file'
import { type FileChange, handlerIdentity, type Plan } from '../install/plan'
import type { Scope } from '../install/scope'
import { lastFirst } from '../settings/edit-entries'
import type { Handler, HookFile } from '../settings/hook-file'
import { gateOf } from '../settings/mode-of'
import type { Site } from './sites'

/** What is to become of one entry. */
export interface Edit extends Site {
  /** Why it has to stay as it is, or null. */
  obstacle: string | null
  /** The mode that it is given, with today's wrapper. Null is to enforce it. */
  mode?: Mode | null
  /** A change that is made afterwards, to its file's whole text. */
  splice?(text: string): string
}

export interface ModePlan<Made extends Edit = Edit> extends Pick<Plan, 'changes' | 'leftAlone'> {
  made: Made[]
  /** Scripts that are replaced, before the settings are. */
  scripts: FileChange[]
}

function editedText(file: HookFile, edits: Edit[]): string | null {
  const modes = new Map(edits.flatMap(({ handler, mode }) => (mode === undefined ? [] : [[handler, mode] as const])))
  const text = editFile(file, [...modes.keys()], true, (handler) => modes.get(handler) ?? null)
  return text && lastFirst(edits, file).reduce((edited, { splice }) => splice?.(edited) ?? edited, text)
}

/** Works out what some edits would write. It changes nothing, and refuses where none of them can be made. */
export function planEdits<Made extends Edit>(edits: Made[], { projects }: Scope): ModePlan<Made> {
  const idOf = handlerIdentity()
  const reasons = new Map<Handler, string>()
  for (const edit of edits) {
    const isInexact = !edit.obstacle && editedText(edit.file, [edit]) === null
    const reason = isInexact ? 'its value is written in a way that cannot be edited exactly' : edit.obstacle
    if (reason) reasons.set(edit.handler, reason)
  }
  const free = new Map(
    edits.flatMap(({ handler }) => (reasons.has(handler) ? [] : [[idOf(handler), handler] as const])),
  )
  for (const { handler, copy } of separatedCopies(projects, free, idOf)) {
    const reason = `the same command is in ${shortPath(copy.file)}:${copy.line}, which would stay as it is`
    reasons.set(free.get(idOf(handler)) as Handler, reason)
  }
  const made = edits.filter(({ handler }) => !reasons.has(handler))
  const [first] = reasons
  if (first && made.length === 0) {
    const [handler, reason] = first
    throw new UserError(`${gateOf(handler)} (${shortPath(handler.file)}:${handler.line}) was left alone: ${reason}.`)
  }
  const changes = [...groupBy(made, ({ file }) => file)].map(
    ([file, own]): FileChange => ({
      file: file.file,
      before: file.text,
      after: editedText(file, own) ?? file.text,
      hooks: own.length,
    }),
  )
  return {
    changes: changes.filter(({ before, after }) => before !== after),
    leftAlone: [...reasons].map(([{ file, line, command }, reason]) => ({ file, line, command, reason })),
    made,
    scripts: [],
  }
}
