const FILE_LINE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm

/** An `apply_patch` text as the input of an edit. Of several files, the first stands for all. */
export function patchAsEdit(patch: string): object {
  const lines = patch.split('\n')
  const marked = (mark: string) => lines.flatMap((line) => (line.startsWith(mark) ? line.slice(1) : [])).join('\n')
  const files = [...patch.matchAll(FILE_LINE)].map(([, file = '']) => file.trim())
  return { file_path: files[0], file_paths: files, old_string: marked('-'), new_string: marked('+') }
}
