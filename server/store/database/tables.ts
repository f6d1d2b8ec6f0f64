import type { ColumnType, Selectable } from 'kysely'
import type { Fault, HookSource, Label, Role, Severity, Verdict } from '@/core/vocabulary'
import type { Ending, ModeName } from '@/core/wire/modes'
import type { CallOutcome, EntryKind } from '@/core/wire/transcript'
import type { NoteKind, Source } from '@/domain/filter'
import type { FlagKind, FlagStatus } from '@/domain/flags/flag'
import type { Flaw } from '@/domain/flaw'
import type { Picked } from '@/domain/review/label'
import type { ActivityKind } from '@/domain/sessions/activity'
import type { Prisma } from '@/server/generated/sqlite/client'

type Models = Prisma.TypeMap['model']
type Scalars<Model extends keyof Models> = Models[Model]['payload']['scalars']
type NewRow<Model extends keyof Models> = Exclude<Models[Model]['operations']['createMany']['args']['data'], unknown[]>

/** Text columns that hold one of a few words. As Prisma enums they would change type on PostgreSQL. */
interface Words {
  'Activity.kind': ActivityKind
  'Entry.kind': EntryKind
  'Entry.outcome': CallOutcome | null
  'Fire.label': Label | ''
  'FireCount.label': Label | ''
  'Flag.kind': FlagKind
  'FlagEvent.status': FlagStatus
  'Gate.role': Role
  'LabelAction.label': Label
  'LabelAction.picked': Picked
  'ModePeriod.mode': ModeName
  'ModePeriod.ending': Ending | null
  'Note.kind': NoteKind
  'Series.verdict': Verdict
  'Series.fault': Fault | ''
  'Series.flaw': Flaw | ''
  'Series.source': Source
  'Suggestion.label': Label
  'Trace.severity': Severity
  'Wiring.source': HookSource
}

/** Bytes are inserted as hex. */
type Column<Value, Optional> = ColumnType<Value, (Value extends Uint8Array ? string : Value) | Optional, Value>

/** Prisma's models as Kysely's tables, so that a query which names a lost column fails to compile. */
export type Tables = {
  [Model in keyof Models]: {
    [Name in keyof Scalars<Model> & string]: Column<
      `${Model}.${Name}` extends keyof Words ? Words[`${Model}.${Name}`] : Scalars<Model>[Name],
      Extract<NewRow<Model>[Name & keyof NewRow<Model>], undefined>
    >
  }
}

export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>

/** The short names that these tables have in every query, so that queries can share conditions. */
export type Aliases = {
  r: Tables['Run']
  s: Tables['Series']
  h: Tables['Handler']
  g: Tables['Gate']
  p: Tables['Repo']
  n: Tables['Session']
  e: Tables['Entry']
  f: Tables['Fire']
  v: Tables['Version']
}
