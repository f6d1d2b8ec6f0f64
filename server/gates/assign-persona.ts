import type { PersonaAssignment } from '@/domain/gate-edits'
import { maskText } from '@/hooks-client/protocol/mask'
import type { Database } from '../database/database'
import { found } from '../http/http-error'

/** Sets who is taken to be working in a repo's runs that declare nobody, past ones included. */
export function assignPersona(db: Database, { repo, persona }: PersonaAssignment): Promise<void> {
  return db.write(async (tx) => {
    const { id } = found(await tx.prisma.repo.findUnique({ where: { name: repo } }), 'repo')
    await tx.prisma.repo.update({ where: { id }, data: { persona: persona ? maskText(persona) : null } })
  })
}
