import { inventorySchema } from '@/core/wire/inventory'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { storeInventory } from '@/server/ingest/store-inventory'

export const POST = route('sender', async ({ db, request }) =>
  storeInventory(db, await readJson(request, inventorySchema)),
)
