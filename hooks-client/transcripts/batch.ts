import { MASKING_EDITION } from '@/core/masking/edition'
import { maskText } from '@/core/masking/mask'
import { excerpt } from '@/core/masking/transcript-excerpt'
import type { SentEntry, SentThread } from '@/core/wire/transcript'
import type { Recording } from '../privacy/privacy'
import { mayRetell, touchesPrivate } from '../privacy/touches'
import { NOT_RECORDED } from '../privacy/without-text'
import { type Bookmark, fileKey } from './bookmark'
import type { SessionFolder } from './project'
import type { DraftEntry } from './steps'
import type { Stretch } from './stretch'
import { type Scene, toFiring } from './to-firing'

// Small enough that the server's one writer is never held for long.
const FULL_ENTRIES = 2000
const FULL_CHARACTERS = 2_000_000
const FULL_FILES = 500

interface OpenThread {
  head: Omit<SentThread, 'entries'> & Required<Pick<SentThread, 'handlers'>>
  indexes: Map<string, number>
  /** As JSON, which gives their size and lets go of the lines that they came from. */
  entries: string[]
}

/** One request: stretches attributed, masked and trimmed, and the bookmarks that follow them. */
export class ImportBatch {
  /** By path. */
  readonly bookmarks = new Map<string, Bookmark>()
  private readonly threads = new Map<string, OpenThread>()
  private entries = 0
  private characters = 0

  get isFull(): boolean {
    return this.entries >= FULL_ENTRIES || this.characters >= FULL_CHARACTERS || this.bookmarks.size >= FULL_FILES
  }

  add(stretch: Stretch, project: SessionFolder, closed: boolean): void {
    const { entrypoint, agentType } = stretch.context
    const { repo, root } = project
    const session = stretch.origin ?? stretch.session
    for (const step of stretch.steps) {
      const recording = recordingOfStep(step, session, project)
      if (recording === 'excluded') continue
      const { agentId } = step
      const persona = project.persona ?? (agentId ? undefined : agentType)
      const key = `${session}\n${agentId}\n${agentType}\n${entrypoint}\n${project.dir}`
      const thread: OpenThread = this.threads.get(key) ?? {
        head: { session, agentId, agentType, repo, root, persona, entrypoint, handlers: [] },
        indexes: new Map(),
        entries: [],
      }
      this.threads.set(key, thread)
      const indexOf = (event: string, command: string) => handlerIndex(thread, event, command)
      const entry = JSON.stringify(toEntry(step, { session, agentType, project, persona, closed, recording, indexOf }))
      thread.entries.push(entry)
      this.entries++
      this.characters += entry.length
    }
  }

  /** `share` is how much of the import this batch completes. */
  body(share: number): string {
    const threads = [...this.threads.values()].map(
      ({ head, entries }) => `{"entries":[${entries.join(',')}],${JSON.stringify(head).slice(1)}`,
    )
    const bookmarks = [...this.bookmarks].map(([path, bookmark]) => ({
      file: fileKey(path),
      value: JSON.stringify(bookmark),
    }))
    const rest = { bookmarks, masking: MASKING_EDITION, progress: share < 1 ? share : undefined, sentAt: Date.now() }
    return `{"threads":[${threads.join(',')}],${JSON.stringify(rest).slice(1)}`
  }
}

function recordingOfStep(
  { kind, at, cwd, text, input, firings }: DraftEntry,
  session: string,
  project: SessionFolder,
): Recording {
  if (!project.hasPrivacy) return 'full'
  const recording = project.recordingAt(cwd)
  // Asked of every step, since one in a private folder marks its session too.
  const touches = touchesPrivate({ session, at, cwd: cwd ?? project.dir, content: [cwd, text, input, firings] })
  if (recording !== 'full') return recording
  return touches || (kind === 'reply' && mayRetell(session, at)) ? 'without-text' : 'full'
}

function handlerIndex({ head, indexes }: OpenThread, event: string, command: string): number {
  const key = `${event}\n${command}`
  const index = indexes.get(key) ?? head.handlers.push({ event, command: maskText(command) }) - 1
  indexes.set(key, index)
  return index
}

function toEntry(step: DraftEntry, scene: Scene): SentEntry {
  const { id, kind, at, promptId, tool, outcome, model, tokens } = step
  const firings = step.firings.map((firing) => toFiring(step, firing, scene)).filter((firing) => firing !== null)
  // Closing releases the records that were held back, so it counts as a change.
  const revision = 2 * step.revision + Number(scene.closed)
  const withText = scene.recording === 'full'
  const { text, input } = withText ? excerpt(step) : { text: step.text && NOT_RECORDED, input: undefined }
  const cwd = withText && kind === 'call' && step.cwd !== scene.project.root ? step.cwd : undefined
  return { id, revision, kind, at, promptId, text, tool, input, cwd, outcome, model, tokens, firings }
}
