import { inventorySchema } from '@/hooks-client/protocol/inventory'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'
import { storeInventory } from '@/server/inventory/store-inventory'

export const POST = route('sender', async ({ db, request }) =>
  storeInventory(db, await readJson(request, inventorySchema)),
)
