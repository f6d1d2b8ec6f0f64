import { z } from 'zod'
import { HOOK_SOURCES } from '../vocabulary'
import { remarkSchema } from './inventory-findings'
import { runSchema } from './run'

export const MAX_INVENTORY_ITEMS = 2000

const text = z.string().max(4096)
const time = runSchema.shape.startedAt

/** One handler, as a repo's settings wire it. */
const wiredHandlerSchema = z.object({
  event: z.string().min(1).max(100),
  /** Unwrapped. */
  command: runSchema.shape.command,
  matcher: text.nullable().default(null),
  /** The handler's `if` rule. */
  condition: text.nullable().default(null),
  /** The agents that run it. The first is the one whose file it is in. */
  agents: z
    .array(z.string().regex(/^[a-z-]{1,40}$/))
    .min(1)
    .max(10)
    .default(['claude-code']),
  source: z.enum(HOOK_SOURCES),
  file: text,
  line: z.int32().min(1),
  script: text.nullable().default(null),
  version: z.string().max(100),
  codeHash: runSchema.shape.codeHash,
  /** When its script was last written. */
  modifiedAt: time.nullable().default(null),
  async: z.boolean().default(false),
  wrapped: z.boolean(),
  /** Why `install` leaves it alone. */
  obstacle: text.nullable().default(null),
  /** The kind of the finding that keeps it from working. */
  stoppedBy: z.string().max(100).nullable().default(null),
  remarks: z.array(remarkSchema).max(MAX_INVENTORY_ITEMS).default([]),
})
export type WiredHandler = z.output<typeof wiredHandlerSchema>

/** What `POST /api/v1/inventory` takes: everything that one machine sees wired in one repo. */
export const inventorySchema = z.object({
  repo: z.string().min(1).max(1000),
  /** A hash of the host and path of its git remote, by which the server knows it on other machines. */
  remote: z.hex().max(64).optional(),
  machine: z.string().min(1).max(100),
  scannedAt: time,
  /** A `folder` is a place outside git where a session ran; a repo that is `gone` was deleted. */
  state: z.enum(['repo', 'folder', 'gone']).default('repo'),
  persona: z.string().max(200).nullable().default(null),
  handlers: z.array(wiredHandlerSchema).max(MAX_INVENTORY_ITEMS),
  /** Those about a whole file. */
  remarks: z.array(remarkSchema).max(MAX_INVENTORY_ITEMS).default([]),
})
export type Inventory = z.output<typeof inventorySchema>
export type SentInventory = z.input<typeof inventorySchema>
