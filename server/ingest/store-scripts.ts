import { uniqBy } from 'es-toolkit'
import { safeText, storableText } from '@/core/masking/sanitize-value'
import type { ScriptReport } from '@/core/wire/scripts'
import type { Database, Store } from '@/server/store/database/database'
import { withoutForgottenText } from './forget/admit'
import { findRepos } from './link/repos'
import { aliasesOf } from './link/version-aliases'
import { repoKeyOf } from './prepare/prepare-run'

/** Only a repo that is known gets scripts, so one that was forgotten stays out. A version's text never changes. */
async function newScripts(db: Store, { repo, scripts }: ScriptReport) {
  const [repoId] = (await findRepos(db, [repoKeyOf(safeText(repo))])).values()
  if (!repoId) return []
  const held = await db.prisma.script.findMany({ where: { repoId }, select: { version: true } })
  const sent = scripts.map(({ version, text }) => ({ repoId, version: storableText(version), text }))
  const aliases = await aliasesOf(db, sent)
  for (const script of sent) script.version = aliases.get(script.version) ?? script.version
  return uniqBy(sent, ({ version }) => version).filter(({ version }) => !held.some((each) => each.version === version))
}

export async function storeScripts(db: Database, report: ScriptReport): Promise<{ stored: number }> {
  if ((await newScripts(db, report)).length === 0) return { stored: 0 }
  return db.write(async (tx) => {
    const masked = (await newScripts(tx, report)).map((row) => ({ ...row, text: safeText(row.text) }))
    return { stored: (await tx.prisma.script.createMany({ data: await withoutForgottenText(tx, masked) })).count }
  })
}
