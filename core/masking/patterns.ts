// Every repeat here is bounded, or is anchored by a prefix and cannot fail once it has begun. That keeps masking linear.

import { type Reader, type Span, spansAfter } from './spans'
import { isLiteral, isOpaque, isRandomToken, looksRandom } from './values'

/** The start of a word, also where JSON text spells the line break before it as `\n`, or a URL the `=` as `%3D`. */
const WORD_START = String.raw`(?<![A-Za-z0-9](?<!\\[nrt]|%[0-9A-F]{2}))`

/** Credentials whose issuer gives them a recognisable shape. */
const ISSUED_TOKENS = [
  /gatewatch_(?:owner|local|send)_[\w-]{32,}/,
  /sk-(?:ant|proj|svcacct|admin|or|live|test)-[\w-]{16,}/, // Anthropic, OpenAI, OpenRouter
  /sk-[A-Za-z0-9]{20,}/,
  /[sr]k_(?:live|test)_[A-Za-z0-9]{10,}/, // Stripe
  /whsec_[A-Za-z0-9+/=]{20,}/,
  /gh[pousr]_[A-Za-z0-9]{20,}/, // GitHub
  /github_pat_\w{20,}/,
  /gl(?:pat|rt|dt|ptt|cbt)-[\w.-]{20,}/, // GitLab
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])/, // AWS
  /AIza[\w-]{35,}/, // Google
  /ya29\.[\w.-]{20,}/,
  /GOCSPX-[\w-]{20,}/,
  /(?:xox[abeoprs]|xapp)-[A-Za-z0-9-]{10,}/, // Slack
  /npm_[A-Za-z0-9]{36,}/,
  /pypi-AgE[\w-]{30,}/,
  /(?:hf|gsk|r8)_[A-Za-z0-9]{30,}/, // Hugging Face, Groq, Replicate
  /(?:xai|pplx)-[A-Za-z0-9]{40,}/,
  /SG\.[\w-]{16,32}\.[\w-]{30,}/, // SendGrid
  /shp(?:at|ca|pa|ss)_[A-Za-z0-9]{32,}/, // Shopify
  /do[opr]_v1_[a-f0-9]{64,}/, // DigitalOcean
  /dckr_pat_[\w-]{20,}/,
  /lin_api_\w{32,}/,
  /(?:ntn|secret|sbp)_[A-Za-z0-9]{40,}/, // Notion, Supabase
  /sb_secret_[\w-]{20,}/,
  /dapi[a-f0-9]{32,}/, // Databricks
  /hv[sbr]\.[\w-]{24,}/, // Vault
  /glsa_\w{32,}/, // Grafana
  /(?:glc_|ops_|sntry[su]_)[A-Za-z0-9+/=]{40,}/, // Grafana Cloud, 1Password, Sentry
  /ATATT3[\w=-]{30,}/, // Atlassian
  /AGE-SECRET-KEY-1[A-Z0-9]{50,}/,
  /(?:tskey-[a-z]{3,8}|nvapi|xkeysib|sq0(?:atp|csp)|PMAK|NRAK|pul|CFPAT)-(?=[\w-]{0,40}\d)[\w-]{22,}/, // Tailscale, NVIDIA, Brevo, Square, Postman, New Relic, Pulumi, Contentful
  /(?:dp\.(?:pt|st|ct|sa)\.|pscale_(?:tkn|pw)_|rubygems_|figd_|nfp_|phx_|fo1_|CCIPAT_|bkua_)[\w.-]{32,}/, // Doppler, PlanetScale, RubyGems, Figma, Netlify, PostHog, Fly, CircleCI, Buildkite
  /(?:pat-(?:na|eu)\d-|key-(?=[a-f0-9]{32})|SK(?=[a-f0-9]{32}))[a-f0-9-]{32,}/, // HubSpot, Mailgun, Twilio
  /1\/\/0[\w-]{40,}/, // A Google refresh token
  /\d{8,10}:AA[\w-]{32,}/, // Telegram
  /\$(?:2[aby]|[156y]|apr1|argon2i?d?)\$[\w$./+=,]{22,}/, // A password's hash
  /LS0tLS1CRUdJTi[A-Za-z0-9+/]{0,16}(?:UFJJVkFURS|BSSVZBVEUg|QUklWQVRF)[A-Za-z0-9+/=]*/, // A private key in base64
  /eyJ[\w-]{10,}(?:\.[\w-]+){0,4}/, // A JSON Web Token, or any JSON in base64, as kubeconfigs and registries use
]
const ISSUED_TOKEN = new RegExp(`${WORD_START}(?:${ISSUED_TOKENS.map(({ source }) => source).join('|')})`, 'g')

/** Each of those holds so long a run of these characters. */
const SHORTEST_TOKEN = 13
const IN_TOKEN = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+/=.-]/.test(String.fromCharCode(code))))

/** Reads each stretch from its end, and so skips most characters of prose. */
function hasLongWord(text: string): boolean {
  for (let start = 0; start + SHORTEST_TOKEN <= text.length; ) {
    let at = start + SHORTEST_TOKEN - 1
    while (at >= start && IN_TOKEN[text.charCodeAt(at) & 127] === 1) at--
    if (at < start) return true
    start = at + 1
  }
  return false
}

export const KEY_BEGINS = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/
export const KEY_ENDS = /-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/
const KEY_MATERIAL_FOLLOWS = '(?=[^]{0,160}?[A-Za-z0-9+/]{24})'
/** To the end of the text where the footer is missing. A header that no key follows, as in a `grep`, is left. */
const PRIVATE_KEY = new RegExp(
  `${KEY_BEGINS.source}(?:${KEY_MATERIAL_FOLLOWS}[^]*?(?:${KEY_ENDS.source}|$)|[^]{0,200}?${KEY_ENDS.source})`,
  'g',
)

export function findIssuedTokens(text: string): Span[] {
  return hasLongWord(text) ? spansAfter(text, ISSUED_TOKEN) : []
}

/** The pattern's first group introduces the secret, and the rest of the match is the secret. */
function introduced(cues: string, pattern: RegExp, accepts = isLiteral): Reader {
  return { cues: cues.split('|'), find: (text) => spansAfter(text, pattern, accepts) }
}

const HEADER_SIGN = String.raw`\\{0,3}["']?\]?[ \t]{0,4}(?:=>|[:=]|(?<=["']),| (?=["']))[ \t]{0,4}\\{0,3}["'\x60]?`
const header = (name: string, kept: string, secret: string): RegExp =>
  new RegExp(`(${name}${HEADER_SIGN}${kept})${secret}`, 'gi')
/** A secret in a sentence: to the end of its word, without the sentence's punctuation. */
const SAID = String.raw`[^\s"'\x60\\“”]{3,200}[^\s"'\x60\\“”.,;:)*?]`
const OPENING = String.raw`(?:\\?["'\x60“]|\*\*)?`
const SECRET_NOUN = `(?<![a-z])(?:pass(?:word|phrase|code|wd)|pwd?|secret|token|credentials?|creds|(?:api|access|secret|licen[cs]e|private|signing|encryption|master|admin|recovery)[ _-]?key)`
const NOUN_CUES = 'pass|pwd|pw |secret|token|cred|key |key.|key,'
const FOREIGN_NOUNS = 'パスワード|トークン|apiキー|비밀번호|пароль|токен|contraseña|mot de passe|senha|kennwort'
/** A cue takes three characters, so each of these is given with the one that follows it. */
const CHINESE_NOUNS = ['密码', '密碼', '口令', '密钥', '令牌'].flatMap((noun) =>
  [...'是为為:： '].map((next) => noun + next),
)
const OTHER_LANGUAGES = [FOREIGN_NOUNS, ...CHINESE_NOUNS].join('|')
const QUOTED_ARGUMENT = String.raw`[^\s"'\\]{4,200}(?=\\?["'])`

const SAID_FIRST = new RegExp(
  String.raw` (?:as|is|for) (?:(?:the|my|our|your|a|its) )?(?:\w{1,20} )?${SECRET_NOUN}\b`,
  'gi',
)

/** `Use x as the password`. */
function findSaidFirst(text: string): Span[] {
  return [...text.matchAll(SAID_FIRST)].flatMap(({ index }): Span[] => {
    const end = /["'`”]/.test(text.charAt(index - 1)) ? index - 1 : index
    const word =
      text
        .slice(Math.max(0, end - 200), end)
        .split(/[\s"'`“]/)
        .at(-1) ?? ''
    return looksRandom(word) ? [[end - word.length, end]] : []
  })
}

/** Secrets known by their own shape, or by the words that stand before them. */
export const PATTERN_READERS: Reader[] = [
  introduced('private key', PRIVATE_KEY, () => true),
  introduced('private-lines', /(Private-Lines: \d{1,3}\r?\n)[A-Za-z0-9+/=\r\n]+(?<=\n.{0,70})(?=\n|$)/g),

  // Addresses
  introduced(
    '://',
    /(:\/\/[^\s:/"'\\]{0,200}:)(?!\d{1,5}[/?#])[^\s"'\\]{1,256}(?=@[\w[$/{])/g,
    (secret) => isLiteral(secret) && !/^pass(?:word)?$/i.test(secret),
  ),
  introduced('://', /(:\/\/)[\w-]{20,200}(?=(?::|:x-oauth-basic)?@)/g, isOpaque),
  introduced('@tcp(|@unix(', /(\w:)[^\s"':]{1,100}(?=@(?:tcp|unix)\()/g),
  introduced('jdbc:oracle', /(jdbc:oracle:\w{1,10}:\w{1,60}\/)[^\s"'@]{1,100}(?=@)/g),
  introduced(
    'hooks.|/webhook',
    /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/|hooks\.zapier\.com\/hooks\/catch\/|office\.com\/webhook(?:b2)?\/)[\w/@-]{16,}/g,
  ),
  introduced('/bot', /(api\.telegram\.org\/bot)\d{5,12}:[\w-]{20,}/g),
  introduced(
    'key=|sig=|signature=|code=|appid=|sessid=|sessionid=|jwt=',
    /([?&;](?:key|sig|(?:X-\w{3,4}-)?signature|code|appid|phpsessid|jsessionid|jwt)=)[\w%+/=.~-]{16,}/gi,
    looksRandom,
  ),

  // Headers
  introduced(
    'authorization',
    header('authorization', '(?:basic|bearer|token|bot|apikey) ', String.raw`[\w+/=.~:|-]{4,}`),
    (secret) => isLiteral(secret) && !/^(?:tokens?|auth\w*|headers?|scheme)\W?$/i.test(secret),
  ),
  introduced(
    'authorization',
    header(
      'authorization',
      '[a-z][\\w-]{1,30} ',
      String.raw`(?:(?:[\w-]{1,40}=(?:"[^"\n]{1,500}"|[^\s"',\\]+)(?:, ?(?=\w))?)+|[^\s"'\x60\\,;]{6,})`,
    ),
    (secret) => looksRandom(secret.replace(/[\s",]/g, '').slice(0, 300)),
  ),
  introduced('bearer ', /(bearer )[\w+/=.~|-]{11,}[\w+/=~-]/gi, looksRandom),
  introduced('basic ', /(Basic )[A-Za-z0-9+/]{16,}={0,2}/g, isOpaque),
  introduced(
    'cookie',
    header('cookies?', '', String.raw`[\w.-]{1,100}=(?![$\s{>=]|\[masked)[^\r\n"'\x60\\]+`),
    (cookies) =>
      /=[^;\s]{8}|(?:s?id|sess\w*|token|auth\w*)=[^;\s$]/i.test(
        cookies.replace(/; ?(?:expires|domain|path|max-age|samesite)=[^;]*/gi, ''),
      ),
  ),

  // Statements, calls and files with a grammar of their own
  introduced('identified', /(identified (?:with \w{1,40} )?by \\?["'])[^"'\\\n]{1,200}(?=\\?["'])/gi),
  introduced('identified', /(IDENTIFIED BY )[^\s"';\\]{4,200}/gi, looksRandom),
  introduced(
    'password',
    /((?:(?:with|login|encrypted|(?:user|role) \S{1,60}) password |password for \S{1,100} ?= ?(?:password\()?)\\?')[^'\\\n]{1,200}(?=\\?')/gi,
  ),
  introduced(
    'login ',
    /(\blogin \S{1,100}\s{1,20}password )(?<=(?:machine \S{1,100}|default)\s{1,20}login \S{1,100}\s{1,20}password )\S+/g,
  ),
  introduced(':5432:|:5433:|:6432:|:5439:|:*:', /([\w*]:(?:[56]43\d|\*):[\w*-]{1,63}:[\w*.@-]{1,63}:)[^\s"'\\]+/g),
  introduced(
    'auth(|auth=|auth =|auth:|login(|credential(|credentials(|connect(|connection(|authenticate(|authentication(|signin(|bind_s(|user(',
    new RegExp(
      String.raw`((?:auth ?[=:]? ?|login|credentials?|connect(?:ion)?|authenticat(?:e|ion)|signin|bind_s|create_?(?:super)?user)[([](?:[^,()\n]{1,200}, ?){1,2}\\?["'])${QUOTED_ARGUMENT}`,
      'gi',
    ),
    looksRandom,
  ),
  introduced(
    'jwt.|hmac|fernet(|bcrypt.|password_hash(|securestring',
    new RegExp(
      String.raw`((?:(?:jwt\.(?:sign|verify|encode|decode)|createHmac)\((?:\{[^{}\n]{0,200}\}|[^,()\n]{1,100}), ?|(?:hmac\.new|Fernet|bcrypt\.(?:hash|compare|checkpw)\w{0,4}|password_hash)\(|ConvertTo-SecureString (?:-String )?)b?\\?["'])${QUOTED_ARGUMENT}`,
      'g',
    ),
  ),
  introduced(
    'stripe(|resend(|openai(|client(|api(|init(|configure(',
    /(\(["'])(?<=(?:Stripe|Resend|OpenAI|Client|API|Api|\.init|\.configure)\(.)[\w-]{20,200}(?=["'])/g,
    isRandomToken,
  ),

  // Prose
  introduced(
    NOUN_CUES,
    new RegExp(
      String.raw`(${SECRET_NOUN}(?:(?: (?:for|of|on|to|in|at|from|I|we|you)(?: [^\s:=]{1,60}){1,6}?)??(?: (?:is|was|are|(?:should|will|would|must) be)(?: (?:now|still|just|currently|set to))?:?| to|'s| [-–—=]|(?<=\w \S{1,60}):)|:)\s{1,3}${OPENING}(?:[\w.@-]{1,60} ?/ ?(?<=(?:credentials?|creds).{0,120}))?)(?=[A-Za-z_.-]{0,60}[\d!@#$%^&*+]|[A-Za-z]{12})${SAID}`,
      'gi',
    ),
    looksRandom,
  ),
  introduced(
    'password|passphrase',
    /((?<![a-z])pass(?:word|phrase)(?: (?:for|of|on|to)(?: \S{1,60}){1,5}?)? (?:is|was):? \\?["“])[^"”\\\n]{4,200}(?=\\?["”])/gi,
  ),
  introduced(
    'password|passphrase',
    /((?<![a-z])pass(?:word|phrase)(?: (?:for|of|on|to)(?: \S{1,60}){1,5}?)? is:? )[a-z]{3,20}(?:-[a-z]{3,20}){2,9}/gi,
  ),
  introduced(
    'key is|key for|key to',
    new RegExp(String.raw`(key (?:is:?|(?:for|to)(?: [^\s:]{1,60}){1,5}?(?::| is)) ${OPENING})${SAID}`, 'gi'),
    isOpaque,
  ),
  introduced(
    OTHER_LANGUAGES,
    new RegExp(
      String.raw`((?:${OTHER_LANGUAGES})(?:[\p{L} ]{0,40}?(?:[:：=—は是는]| (?:es|est|ist|é) ))?[ 「"'\x60]{0,3})(?=[A-Za-z_.-]{0,60}\d)[\w!@#$%^&*+=~-][\w!@#$%^&*+=~./-]{4,200}[\w!=]`,
      'giu',
    ),
    looksRandom,
  ),
  { cues: NOUN_CUES.split('|'), find: findSaidFirst },
  introduced(
    'login|log in|sign in',
    new RegExp(
      String.raw`((?:log ?in|sign in)(?: \S{1,60}){0,3}?(?: (?:with|as|is|using)|:) [\w.@-]{1,60}(?: ?/ ?|:| and | with )${OPENING})${SAID}`,
      'gi',
    ),
    looksRandom,
  ),
]
