// The observer: a mod that sits outside all others, hands each event on as it came, and spools what they decided.
// It is bundled into one file that runs inside Claude Code, with no Node.
import { judgeTrace } from './judge-trace'

/** As much of Claude Code's interface for mods as is used here. */
interface Engine {
  env: { get(name: string): Promise<string | undefined> }
  fs: { exists(path: string): Promise<boolean>; write(path: string, text: string): Promise<void> }
  process: { run(argv: string[]): Promise<{ exitCode: number }> }
  session: Record<'id' | 'cwd' | 'root', () => Promise<string>>
}
type Next = ((event: unknown) => Promise<unknown>) & { event: string; trace: unknown }
type On = (event: string, hook: ($: Engine, event: unknown, next: Next) => Promise<unknown>) => void

const ASK_TAP_EVERY_MS = 10_000
/** A headless session can end right after these, and would take unfinished writes with it. */
const MAY_BE_LAST = ['classic.Stop', 'prompt.submit']
const pending = new Set<Promise<void>>()
let askedAt = 0
let hasRoom = true

/** Claude Code reads the events from the source, so each of `OBSERVED_EVENTS` is spelled out. */
export function register(on: On): void {
  on('tool.call', observe)
  on('prompt.submit', observe)
  on('agent.spawn', observe)
  on('classic.PreToolUse', observe)
  on('classic.PermissionRequest', observe)
  on('classic.PostToolUse', observe)
  on('classic.PostToolUseFailure', observe)
  on('classic.UserPromptSubmit', observe)
  on('classic.UserPromptExpansion', observe)
  on('classic.SessionStart', observe)
  on('classic.Stop', observe)
  on('classic.SubagentStart', observe)
  on('classic.SubagentStop', observe)
  on('classic.PreCompact', observe)
  on('classic.TaskCreated', observe)
  on('classic.TaskCompleted', observe)
  on('classic.TeammateIdle', observe)
  on('classic.ConfigChange', observe)
}

async function observe($: Engine, event: unknown, next: Next): Promise<unknown> {
  const startedAt = Date.now()
  try {
    return await next(event)
  } finally {
    // No call waits for this, and no failure of it goes further.
    const spooling = spool($, next.event, next.trace, startedAt).catch(() => {})
    pending.add(spooling)
    spooling.then(() => pending.delete(spooling))
    if (MAY_BE_LAST.includes(next.event)) await Promise.all(pending)
  }
}

async function spool($: Engine, event: string, trace: unknown, startedAt: number): Promise<void> {
  const decisions = judgeTrace(trace)
  if (decisions?.length === 0) return
  const [home, config, persona, session, cwd, project] = await Promise.all([
    $.env.get('HOME'),
    $.env.get('CLAUDE_CONFIG_DIR'),
    $.env.get('GATEWATCH_PERSONA'),
    $.session.id(),
    $.session.cwd(),
    $.session.root(),
  ])
  const folder = `${home}/.gatewatch`
  // A write would make the folders again.
  if (!(await $.fs.exists(`${folder}/spool/raw`))) return
  const setting = { event, startedAt, config, persona, session, cwd, project }
  for (const record of decisions?.map((decision) => ({ ...setting, ...decision })) ?? [{ unknownShape: true }]) {
    if (!hasRoom && !(await askTap($, folder, '-d'))) continue
    await $.fs.write(`${folder}/spool/raw/0-${crypto.randomUUID().replaceAll('-', '')}.run`, JSON.stringify(record))
  }
  if (Math.abs(Date.now() - askedAt) > ASK_TAP_EVERY_MS) await askTap($, folder, '-s')
}

/** The tap starts the shipper, and says whether the spool has room. Where it has none, `-d` counts a dropped run. */
async function askTap($: Engine, folder: string, flag: '-s' | '-d'): Promise<boolean> {
  askedAt = Date.now()
  hasRoom = (await $.process.run(['/bin/sh', `${folder}/tap`, flag])).exitCode === 0
  return hasRoom
}
