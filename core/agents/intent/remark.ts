import { anyOf, echoesInput, linesOf } from './text'

const CALLS_FOR_ATTENTION =
  /⚠|❌|✗|\b(?:warn(?:ing)?|caution|careful|remind(?:er)?|remember|please|should|must|consider|avoid|instead)\b|aviso|advertencia|внимание|предупреждение|警告|注意/iu

/** What a runtime or a launcher says by itself. */
const TOOLING =
  /^npm (?:warn|notice)|(?:Deprecation|Experimental)Warning|--trace-(?:warnings|deprecation)|setlocale|^\+/i

/** A line that reports progress or success, is part of a log or a trace, or is no sentence. */
const CHATTER = anyOf(
  [
    /[✓✔✅✨]/,
    /^[^\p{L}]{0,8}(?:debug|info|trace|log)\b|^[^\p{L}]{0,2}\d{2,4}[-:]\d\d|^[>{]/u,
    /^(?:\[[^\]]{1,40}\] ?)?[^\p{L}]{0,8}(?:running|checking|validating|scanning|linting|formatting|loading|starting|skipping|processing|installed|checked|formatted|reformatted|loaded|logged|saved|wrote|fixed|hook (?:ran|fired|called|triggered))\b/u,
    /(?<!not )\b(?:ok|pass(?:ed|es)?|success(?:ful(?:ly)?)?|done|completed?|finished|clean|allow(?:ed|ing)|approved|skipped|unchanged|up to date|all good|nothing to|(?:no|0) (?:\w+ )?(?:issues|errors|warnings|problems|changes|secrets))\b/,
    /\b\d+(?:\.\d+)? ?ms\b/,
    /^[\x21-\x7e]*$|^[^\p{L}]*$/u,
  ],
  'iu',
)

/** Whether a hook's text tells someone something, as opposed to saying that it ran and all is well. */
export function addressesSomeone(output: string): boolean {
  if (output === '') return false
  const lines = linesOf(output)
  if (lines.some(echoesInput)) return false
  return lines.some((line) => !TOOLING.test(line) && (CALLS_FOR_ATTENTION.test(line) || !CHATTER.test(line)))
}
