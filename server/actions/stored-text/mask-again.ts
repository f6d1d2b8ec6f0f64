import { maskText } from '@/core/masking/mask'
import { sanitizeTexts } from '@/core/masking/sanitize'
import { sanitizeCall } from '@/core/masking/transcript-excerpt'
import type { Database } from '@/server/store/database/database'
import type { Rewrite } from './rewrite'
import { rewriteStoredTextOnce } from './rewrite-stored-text'

/** Raise it when masking learns enough that every database should be read again. */
const MASKING_EDITION = 2

const MASKING: Rewrite = {
  text: maskText,
  run: sanitizeTexts,
  entry: sanitizeCall,
}

/** Brings what an earlier release stored up to this one's masking. Once that is done, it reads one setting. */
export async function maskAgain(db: Database): Promise<void> {
  await rewriteStoredTextOnce(db, `masking-${MASKING_EDITION}`, MASKING)
}
