import { reportsTrouble } from './crash'
import { anyOf, echoesInput, edges, linesOf } from './text'

const FILE_NAME = /[\w/.-]{1,200}\.(?:sh|py|[cm]?[jt]s|rb)\b/g

/** Words that say that this action is refused, in English, Spanish, Russian, Japanese and Chinese. */
const REFUSED = anyOf(
  [
    /\b(?:blocked|denied|refus(?:ed|ing)|rejected|forbidden|prohibited|disallowed|not (?:allowed|permitted))\b/,
    /\b(?:bloquead[oa]s?|denegad[oa]s?|rechazad[oa]s?|prohibid[oa]s?|no (?:se permite|(?:est[aá] )?permitid[oa]))/,
    /заблокирован|запрещ[её]н|отклон[её]н|отказано|не разреш[её]н|не допускается/,
    /ブロック(?:しま|され|[:：]|$)|拒否|禁止|却下|許可されていません/,
    /阻止|拦截|攔截|拒绝|拒絕|不允许|不允許/,
    /^(?:\[[^\]]{1,40}\] ?)?\W{0,4}(?:block|deny|reject)[:\]!]/,
    /⛔|🚫|🛑/,
  ],
  'imu',
)

/** Words that a refusal uses, and so may a warning. */
const STERN = anyOf(
  [
    /\b(?:block(?:ing|s)?|deny|refuses?|reject(?:ing)?|forbids?)\b(?<!non-blocking)/,
    /\b(?:violat(?:es|ions?)|protected|dangerous|off.limits)\b/,
    /\b(?:do not|don't|never|must not|may not|(?:you|please) (?:must|cannot|can't))\b/,
    /\b(?:cannot|can't) (?:edit|modify|push|commit|delete|publish|stop|proceed)\b/,
    /\b(?:peligros[oa]|protegid[oa]|no (?:puedes|debes|uses|hagas)|nunca)\b/,
    /нельзя|опасн|защищ[её]н|недопустим/,
    /ないでください|てはいけません|危険|保護され/,
    /不得|不要|请勿|危险|受保护/,
  ],
  'iu',
)

/** A refusal that is denied, counted or only supposed: "not blocked", "0 denied", "would be rejected". */
const NO_REFUSAL = anyOf(
  [
    /\b(?:not|nothing|no|none|never|0|would|will|could|may|might|if)(?: \w{1,20}){0,2} (?:blocked|denied|rejected|forbidden|prohibited|bloquead)/,
    /\b(?:blocked|denied|rejected)["']? ?[:=] ?(?:0|false|none|\[\])(?![\w ])/,
    /\b\d+ (?:\w{1,20} )?(?:blocked|denied|rejected|forbidden|prohibited)\b/,
    /не (?:заблокирован|запрещ[её]н)|(?:未|没有|不会)被?(?:阻止|拦截|拒绝)|(?:ブロック|拒否)(?:しません|されません|なし)/,
  ],
  'giu',
)

/** A line that warns, logs or reports progress says nothing of this action's fate. */
const NO_VERDICT =
  /^[^\p{L}]{0,8}(?:warn(?:ing)?|note|hint|tip|reminder|debug|info|log|audit|dry.run|check(?:ing|ed)|scann(?:ing|ed)|load(?:ing|ed)|aviso|advertencia|предупреждение|внимание|警告|注意)(?![a-z])|^[^\p{L}]{0,3}(?:⚠|\d{4}-\d\d-\d\d|\+ )/iu

function wordsOf(message: string): string {
  // A script's own name, such as block-push.sh, says nothing about this run.
  return edges(message).replace(FILE_NAME, '').replace(NO_REFUSAL, '')
}

/** Whether the message of a hook that failed or halted tells the agent no, as opposed to reporting that the hook broke. */
export function readsAsRefusal(message: string): boolean {
  const words = wordsOf(message)
  return (REFUSED.test(words) || STERN.test(words)) && !reportsTrouble(message)
}

/** Whether a hook that succeeded says, first of all or last, that the action is refused. This takes plainer words. */
export function announcesRefusal(message: string): boolean {
  if (!REFUSED.test(edges(message)) || echoesInput(edges(message)) || reportsTrouble(message)) return false
  const lines = linesOf(message).filter((line) => /\p{L}/u.test(line))
  if (NO_VERDICT.test(lines[0] ?? '')) return false
  // What stands in quotes or after a label is the agent's command or file, and not the hook's word.
  const own = (line: string) => line.replace(/(["'`]).{0,300}?\1|\S*[/_]\w\S*|\b(?:command|running|file): .*/gi, '')
  return [lines[0] ?? '', lines.at(-1) ?? ''].some((line) => !NO_VERDICT.test(line) && REFUSED.test(wordsOf(own(line))))
}
