import sql from 'sql-template-tag'
import type { Step } from '@/domain/sessions/step'
import { textField } from '@/domain/subject'
import { entrySchema } from '@/hooks-client/protocol/transcript'
import { excerpt } from '@/hooks-client/protocol/transcript-excerpt'
import { listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { unpackInput } from '../ingest/input-codec'

/** Fills in what the hooks read, for those of `steps` that only taps saw. */
export async function loadTapInputs(db: Store, steps: readonly Step[]): Promise<void> {
  const wanting = new Map(
    steps.filter(({ fromTranscript, input }) => !fromTranscript && !input).map((step) => [step.id, step]),
  )
  const rows = await db.rows<{ id: string; body: Uint8Array }>(sql`
    SELECT r."id", i."body" FROM "Run" r JOIN "Input" i ON i."id" = r."inputId"
    WHERE r."id" IN ${listOf(db, [...wanting.keys()])} AND i."body" IS NOT NULL`)
  for (const { id, body } of rows) {
    const step = wanting.get(id) as Step
    const read = unpackInput(body)
    const input = step.kind === 'call' ? entrySchema.shape.input.safeParse(read.tool_input).data : undefined
    const said = textField(read, 'prompt') ?? textField(read, 'last_assistant_message')
    const text = step.kind === 'prompt' || step.kind === 'reply' ? (said ?? '') : input ? '' : step.text
    const short = excerpt({ kind: 'prompt', text, input })
    Object.assign(step, { text: short.text, input: short.input ?? null })
  }
}
