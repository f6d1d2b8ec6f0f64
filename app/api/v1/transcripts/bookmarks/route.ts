import { bookmarkRequestSchema } from '@/core/wire/transcript'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { findBookmarks } from '@/server/ingest/bookmarks'

// A bookmark is found only by the hash of its file's path, which a sender knows for its own files alone.
export const POST = route('sender', async ({ db, request }) => ({
  bookmarks: await findBookmarks(db, (await readJson(request, bookmarkRequestSchema)).files),
}))
