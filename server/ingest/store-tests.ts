import { clip } from '@/core/clip'
import { sanitizeValue } from '@/core/masking/sanitize'
import { unwrapCommand } from '@/core/shell/wrapped-command'
import type { TestReport } from '@/core/wire/gate-tests'
import type { Database } from '@/server/store/database/database'
import { withoutForgottenText } from './forget/admit'
import { resolveHandlers } from './link/handlers'
import { resolveRepos } from './link/repos'
import { resolveVersions } from './link/version-aliases'
import { repoKeyOf } from './prepare/prepare-run'

/** Replaces what a repo's gates last scored. A report older than the one in hand changes nothing. */
export async function storeTests(db: Database, sent: TestReport, now: number): Promise<{ stored: number }> {
  const report = await withoutForgottenText(db, sent)
  const ranAt = Math.min(Date.parse(report.ranAt), now)
  const repoKey = repoKeyOf(sanitizeValue(report.repo))
  const tests = report.gates.map(({ cases, probes, command, ...names }) => ({
    ...sanitizeValue({ ...names, command: unwrapCommand(command) ?? command }),
    cases: cases.map((result) => sanitizeValue(result)),
    probes: probes?.map((probe) => sanitizeValue(probe)),
  }))
  return db.write(async (tx) => {
    const repoId = (await resolveRepos(tx, [repoKey])).get(repoKey) as number
    if (await tx.prisma.gateTest.findFirst({ where: { repoId, ranAt: { gt: ranAt } } })) return { stored: 0 }
    const handlers = await resolveHandlers(
      tx,
      tests.map(({ event, command }) => ({ event, command })),
    )
    await resolveVersions(tx, tests)
    const failing = await tx.prisma.gateTest.findMany({
      where: { repoId, failed: { gt: 0 } },
      include: { handler: true },
    })

    // By name, since a gate whose command was edited has a new handler.
    const replaced = await tx.prisma.handler.findMany({ where: { name: { in: tests.map(({ gate }) => gate) } } })
    const handlerId = report.complete ? undefined : { in: [...replaced, ...handlers].map(({ id }) => id) }
    await tx.prisma.gateTest.deleteMany({ where: { repoId, handlerId } })

    for (const [i, { file, version, cases, probes }] of tests.entries()) {
      const key = { handlerId: handlers[i]?.id as number, repoId, file: clip(file, 500) }
      const mustPass = cases.filter(({ expect }) => expect === 'must-pass').length
      const failedBefore = failing.find(({ handler }) => handler.gateId === handlers[i]?.gateId)
      const result = {
        failingSince: failedBefore ? (failedBefore.failingSince ?? failedBefore.ranAt) : null,
        version,
        ranAt,
        mustPass,
        mustFire: cases.length - mustPass,
        failed: cases.filter(({ failure }) => failure !== null).length,
        gaps: probes?.filter(({ gotThrough }) => gotThrough).length ?? 0,
        cases: JSON.stringify(cases),
        probes: probes ? JSON.stringify(probes) : null,
      }
      await tx.prisma.gateTest.upsert({
        where: { handlerId_repoId_file: key },
        create: { ...key, ...result },
        update: result,
      })
    }
    return { stored: tests.length }
  })
}
