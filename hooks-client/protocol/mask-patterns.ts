// Every repeat here is bounded, or is anchored by a prefix and cannot fail once it has begun. That keeps masking linear.

export const MASK = '[masked]'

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
  /eyJ[\w-]{10,}(?:\.[\w-]+){0,4}/, // A JSON Web Token, or any JSON in base64, as kubeconfigs and registries use
]
export const ISSUED_TOKEN = new RegExp(`${WORD_START}(?:${ISSUED_TOKENS.map(({ source }) => source).join('|')})`, 'g')

/** Each of those holds such a run. Written out, and not as `{13}`, it lets V8 skip through prose four times as fast. */
export const LONG_WORD = new RegExp(String.raw`[\w+/=.-]`.repeat(13))

export const KEY_BEGINS = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/
export const KEY_ENDS = /-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/
const KEY_MATERIAL_FOLLOWS = '(?=[^]{0,160}?[A-Za-z0-9+/]{24})'
/** To the end of the text where the footer is missing. A header that no key follows, as in a `grep`, is left. */
export const PRIVATE_KEY = new RegExp(
  `${KEY_BEGINS.source}(?:${KEY_MATERIAL_FOLLOWS}[^]*?(?:${KEY_ENDS.source}|$)|[^]{0,200}?${KEY_ENDS.source})`,
  'g',
)

/** Secrets known by what stands before them. The first group is kept and the rest is masked. */
export const INTRODUCED_SECRETS = [
  /(:\/\/[^\s:/@"'\\]{0,200}:)(?!\d{1,5}[/?#])[^\s"'\\]{1,256}(?=@[\w[$/])/g,
  /(:\/\/)[A-Za-z0-9_-]{32,200}(?=@)/g,
  /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{16,}/g,
  /(api\.telegram\.org\/bot)\d{5,12}:[\w-]{20,}/g,
  /(authorization\\?["']?[ \t]{0,4}[:=][ \t]{0,4}\\?["']?(?:basic|bearer|token|bot|apikey) )[\w+/=.~:-]{4,}/gi,
  /(Bearer )(?=[A-Za-z_.-]{0,40}\d)[\w+/=.~-]{12,}/g,
  /(cookie: ?)[\w.-]{1,100}=(?!\$)[^\r\n"'\\]+/gi,
  /([?&](?:key|sig|signature|X-Amz-Signature)=)[\w%+/=.~-]{16,}/g,
  /(curl\b[^\n|;]{0,300}? (?:-u ?|--user[ =])["']?[^\s:"']{0,100}:)[^\s"']+/g,
  /((?:mysql|mariadb)[a-z]{0,5} (?:[^\n|;]{0,200}? )?-p["']?)[^\s"']+/g,
  /((?:sshpass|docker login|podman login) (?:[^\n|;]{0,200}? )??-p ?["']?)[^\s"']+/g,
  /(redis-cli (?:[^\n|;]{0,200}? )?-a ["']?)[^\s"']+/g,
  /((?:identified by|password) ')[^'\s]{1,200}(?=')/gi,
  /(<(?:password|secret|token|apikey)>)[^<\n]{1,500}(?=<\/)/gi,
  /((?:password|passphrase|api key|token|secret) is:? ["'`]?)(?=[A-Za-z_!@#-]{0,40}\d)[^\s"'`\\]{6,}/gi,
  /(login \S{1,100}\s{1,20}password )\S+/g,
  /(\.env[\w.]{0,30}[:-](?:\d{1,9}[:-])?(?:export )?\w{1,100}=)[^\r\n]+/g, // grep's view of a .env file
]

/** Matches wherever one of INTRODUCED_SECRETS could, so that most texts are read once and not once a pattern. */
export const INTRODUCTION =
  /:\/\/|\.com\/|\/bot|authorization|bearer |cookie:|[?&](?:key|sig|x-amz)|curl|mysql|mariadb|sshpass|login |redis-cli|identified|passw|passph|secret|token|api ?key|\.env/i
