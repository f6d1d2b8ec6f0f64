import { route } from '@/server/edges/http/route'
import { openApiDocument } from '@/server/edges/openapi/document'

export const GET = route('owner', async () => openApiDocument())
