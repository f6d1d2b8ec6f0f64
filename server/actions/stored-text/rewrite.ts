import { mapInputTexts, mapTexts, type TextMap } from '@/core/masking/map-texts'
import type { HookInput, Note } from '@/core/wire/run'

export interface RunTexts {
  /** Null once it has expired. */
  input: HookInput | null
  stdout: string
  stderr: string
  reason: string | null
  notes: Note[] | null
  extra: object | null
}

export interface EntryTexts {
  text: string
  /** An excerpt of a call's input. */
  input: object | null
}

/** A change to stored text. Making it twice must change nothing more, since a step that was cut short is taken again. */
export interface Rewrite {
  text: TextMap
  /** For a change that reads a run's texts together. Otherwise each goes through `text`. */
  run?(texts: RunTexts): RunTexts
  /** The same, for a step of a transcript. */
  entry?(texts: EntryTexts): EntryTexts
}

export function rewriteRun({ text, run }: Rewrite, texts: RunTexts): RunTexts {
  if (run) return run(texts)
  const { input, stdout, stderr, reason, notes, extra } = texts
  return {
    input: input && mapInputTexts(input, text),
    stdout: text(stdout),
    stderr: text(stderr),
    reason: reason && text(reason),
    notes: mapTexts(notes, text),
    extra: mapTexts(extra, text),
  }
}

export function rewriteEntry({ text, entry }: Rewrite, texts: EntryTexts): EntryTexts {
  return entry ? entry(texts) : { text: text(texts.text), input: mapTexts(texts.input, text) }
}
