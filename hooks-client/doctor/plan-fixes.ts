import { uniqBy } from 'es-toolkit'
import { ADAPTERS } from '@/core/agents'
import { groupBy } from '@/core/group-by'
import { isOnTrial } from '@/core/shell/mode-line'
import { realPathOf } from '../files/read-file'
import { type Contents, contentsOf, type FileWrite } from '../files/write-all'
import { fileObstacle } from '../install/obstacles'
import { agentOf, type Handler } from '../settings/hook-file'
import { modeAt, modeOf } from '../settings/mode-of'
import { canRefuse } from './code-search'
import { dirsToExamine } from './diagnose'
import { Examiner } from './examine'
import type { Repair } from './repair'

export interface FixPlan {
  writes: (FileWrite & { isSettings: boolean })[]
  /** What changes for each gate that runs. */
  effects: { gate: string; dir: string | null; effect: Repair['effect']; canBlock: boolean; isPaused: boolean }[]
  leftAlone: { file: string; line: number; gate: string; reason: string }[]
}

/** Works out what `doctor --fix` would write. It changes nothing. */
export function planFixes(folders: string[], cwd: string): FixPlan {
  const examiner = new Examiner()
  const dirs = dirsToExamine(folders, cwd)
  const wanted = (dirs.length > 0 ? dirs : [null])
    .flatMap((dir) => examiner.examine(dir))
    .flatMap(({ project, remarks }) =>
      remarks.flatMap(({ remark, handler, repairs, obstacle }) =>
        repairs.map((repair) => {
          const settings = project.files.find(({ file }) => file === repair.file)
          const file = realPathOf(repair.file)
          const reason = obstacle ?? (settings && fileObstacle(settings)?.reason)
          const id = `${repair.part} ${file}`
          return { project, remark, handler: handler as Handler, repair, file, id, settings, reason }
        }),
      ),
    )
  // A change that two gates share is made for both or for neither.
  const reasons = new Map(wanted.flatMap(({ id, reason }) => (reason ? [[id, reason]] : [])))
  const made = wanted.filter(({ id }) => !reasons.has(id))

  const writes = [...groupBy(made, ({ file }) => file)].map(([file, own]) => {
    const before = contentsOf(file) as Contents
    const after = uniqBy(own, ({ id }) => id).reduce((contents, { repair }) => repair.mend(contents), before)
    return { file, before, after, isSettings: own[0].settings !== undefined }
  })
  const effects = made
    .filter(({ project, handler }) => project.handlers.includes(handler))
    .map(({ project, handler, remark, repair }) => ({
      gate: remark.gate ?? '',
      dir: project.dir,
      effect: repair.effect,
      isPaused: modeAt(handler, Date.now())?.name === 'paused',
      canBlock:
        !isOnTrial(modeOf(handler)) && obeysRefusal(handler) && canRefuse(examiner.reader.codeOf(handler, project)),
    }))
  const leftAlone = wanted.flatMap(({ id, remark: { file, line, gate } }) => {
    const reason = reasons.get(id)
    return reason ? { file, line, gate: gate ?? '', reason } : []
  })
  return {
    // The settings come last, because a running session picks them up at once.
    writes: writes.sort((a, b) => Number(a.isSettings) - Number(b.isSettings)),
    effects,
    leftAlone: uniqBy(leftAlone, (each) => JSON.stringify(each)),
  }
}

function obeysRefusal(handler: Handler): boolean {
  const result = { event: handler.event, exitCode: 2, stdout: '', stderr: 'No.', handler: handler.options }
  return ADAPTERS[agentOf(handler)].judge(result).verdict === 'block'
}
