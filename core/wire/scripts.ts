import { z } from 'zod'
import { inventorySchema, MAX_INVENTORY_ITEMS } from './inventory'

/** A longer file is a bundle or a program, which nobody reads as a diff. */
export const MAX_SCRIPT_BYTES = 128 * 1024

/** What `POST /api/v1/scripts` takes: the text of the versions that a repo's inventory has just named. */
export const scriptReportSchema = z.object({
  repo: inventorySchema.shape.repo,
  scripts: z
    // Masking can lengthen a text.
    .array(z.object({ version: z.string().min(1).max(100), text: z.string().max(4 * MAX_SCRIPT_BYTES) }))
    .max(MAX_INVENTORY_ITEMS),
})
export type ScriptReport = z.infer<typeof scriptReportSchema>
