import { firstLine, type SimpleCommand, type Word } from '../shell/commands'
import { findFileContent, SECRET_FILE, SECRET_FILE_CUES } from './files'
import { type Reader, type Span, shifted } from './spans'
import { isLiteral, isOpaque, looksLikePassword, looksRandom, valueAt } from './values'

/** How some programs take a credential. A flag with a telling name, such as `--password`, needs no rule. */
interface Rule {
  programs: string
  /** What the command must also say, such as a subcommand. */
  when?: RegExp
  /** The start of a word. The secret is the rest of that word or, where there is none, the next word. Absent: the last operand. */
  flag?: RegExp
  /** The start of the value that is no secret, such as `user:`. A value without it holds none. */
  kept?: RegExp
}

const USER = /^[^:]*:(?!\/\/)/
const RULES: Rule[] = [
  { programs: 'curl', flag: /^(?:-[sSLkvfiIgGjJnNOq#46]*[uUE]|--(?:proxy-)?user(?:=|$)|--cert$)/, kept: USER },
  { programs: 'curl', flag: /^(?:-[sSLkvfiIgGjJnNOq#46]*b|--cookie(?:=|$))/, kept: /^(?=[^=]+=[^$])/ },
  { programs: 'http https xh', flag: /^(?:-a$|--auth(?:=|$))/, kept: USER },
  { programs: 'lftp', flag: /^-u/, kept: /^[^,]*,/ },
  { programs: 'smbclient rpcclient', flag: /^(?:-U|--user=)/, kept: /^[^%]*%/ },
  {
    programs: 'mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlsh mariadb mariadb-dump mycli',
    flag: /^-p(?=.)/,
  },
  { programs: '7z 7za 7zz rar unrar', flag: /^-h?p(?=.)/ },
  { programs: 'mysqladmin', flag: /^password$/ },
  {
    programs: 'mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell useradd usermod twine',
    flag: /^-p/,
  },
  { programs: 'sshpass', when: /^sshpass (?:-v )?-p/, flag: /^-p/ },
  { programs: 'docker podman buildah nerdctl helm oras skopeo crane az oc cf', when: / login /, flag: /^-p/ },
  { programs: 'redis-cli valkey-cli keydb-cli', flag: /^(?:-a|--pass|auth)$/i },
  { programs: 'sqlcmd bcp osql isql zip unzip mosquitto_pub mosquitto_sub ipmitool', flag: /^-P/ },
  { programs: 'ldapsearch ldapadd ldapmodify ldapdelete ldappasswd ldapwhoami', flag: /^-w/ },
  { programs: 'snmpwalk snmpget', flag: /^-[cAX]$/ },
  { programs: 'sqlplus expdp impdp rman', flag: /^\w+\/(?=[^@]+@|[^.]+$)/ },
  { programs: 'openssl', flag: /^(?:pass:|-[kK]$|-hmac$)/ },
  { programs: 'openssl', when: /^openssl passwd / },
  { programs: 'ssh-keygen', flag: /^-[NP]$/ },
  { programs: 'security', when: / (?:add|unlock|create|import|set)\b/, flag: /^-[wpP]$/ },
  { programs: 'gh', when: /^gh secret set /, flag: /^(?:-b|--body(?:=|$))/ },
  { programs: 'aws az', when: /SecureString|secret set /, flag: /^--value(?:=|$)/ },
  { programs: 'kubectl oc', when: / create secret /, flag: /^--from-literal(?:=|$)/, kept: /^[^=]*=/ },
  {
    programs: 'vault bao fly flyctl supabase',
    when: / (?:kv (?:put|patch)|secrets set|write secret\S*) /,
    flag: /^[\w.-]+=(?=[^@-])(?<!^-.*)/,
  },
  { programs: 'vault bao', when: /^\w+ (?:login|operator unseal) [^=]*$/ },
  { programs: 'poetry composer', when: / config .*(?:http-basic|oauth|token)/ },
  { programs: 'bundle', when: /^bundle config /, flag: /^[\w.@-]+:(?=[^/])/ },
  { programs: 'xfreerdp wlfreerdp', flag: /^\/p:/ },
  { programs: 'net', when: /^net use .*\/user:/ },
  { programs: 'cargo', when: /^cargo login / },
  { programs: 'cloudflared', when: / service install / },
  { programs: 'wandb snyk ngrok', when: / (?:login|auth|(?:add-)?authtoken) \S+ $/ },
  { programs: 'codecov doctl', when: /^codecov | auth init /, flag: /^-t$/ },
  { programs: 'nuget', flag: /^-k$/ },
  { programs: 'dotnet', when: / user-secrets set \S+ \S/ },
  { programs: 'pulumi', when: / config set .*--secret/ },
  { programs: 'htpasswd', when: / -[a-zA-Z]*b/ },
  { programs: 'rabbitmqctl', when: / (?:add_user|change_password|authenticate_user) \S+ \S/ },
  { programs: 'wpa_passphrase', when: /^\S+ \S+ \S/ },
  { programs: 'mc', when: /^mc (?:alias set|config host add)(?: \S+){4}/ },
  { programs: 'net', when: /^net user \S+ [^\s/*]/ },
]

/** A command, read from its program's name on, so that it is found in a script, a string, a Dockerfile or a sentence. */
interface Line {
  source: string
  /** The text just before it. */
  before: string
  commands: SimpleCommand[]
  ranges: Map<Word, Span>
}

const LOOKBEHIND = 500
const LONGEST_COMMAND = 100_000
/** A command is read no further than this many mentions of its program, so no text is read more often than that. */
const OVERLAP = 3

function findInLines(text: string, program: RegExp, find: (line: Line) => Span[]): Span[] {
  const starts = Array.from(text.matchAll(program), ({ index }) => index)
  return starts.flatMap((start, i) => {
    let source = text.slice(start, Math.min(starts[i + OVERLAP] ?? text.length, start + LONGEST_COMMAND))
    // A list of arguments, as in `["ls", "-l"]`, reads as a command once its punctuation is blank.
    if (/^[\w.-]+["'],/.test(source)) source = (source.split(/[\])]/, 1)[0] as string).replace(/["',\n[]/g, ' ')
    return shifted(
      find({ source, before: text.slice(Math.max(0, start - LOOKBEHIND), start), ...firstLine(source) }),
      start,
    )
  })
}

function programPattern(programs: string[]): RegExp {
  return new RegExp(String.raw`(?<![\w.-])(?:${programs.join('|')})(?:\.exe)?(?=[ \t]|["'],)`, 'g')
}

/** The secret in a word, after `skipped` characters of its text. The word may run on past the quote that closes a string. */
function secretIn({ source, before, ranges }: Line, word: Word, skipped: number, kept?: RegExp): Span[] {
  const [start, end] = ranges.get(word) ?? [0, 0]
  const raw = source.slice(start, end)
  const outerQuote = /^\\?["']/.exec(raw)?.[0] ?? ''
  const whole = valueAt(raw, outerQuote ? 0 : skipped, () => true)
  if (!whole) return []
  let [from, to] = whole
  if (outerQuote) from += skipped
  const user = kept?.exec(raw.slice(from))?.[0]
  if (kept && user === undefined) return []
  // Some services take a key in place of the user's name.
  if (user && isOpaque(user.slice(0, -1)) && to - from - user.length < 2)
    return [[start + from, start + from + user.length - 1]]
  from += user?.length ?? 0
  if (from >= to) [from, to] = valueAt(raw, from, () => !outerQuote) ?? [0, 0]
  if (raw.startsWith('/', skipped - 1)) to = from + raw.slice(from, to).replace(/@[^@]*$/, '').length
  return isLiteral(raw.slice(from, to)) ? [[start + from, start + to]] : assignedBefore(before, raw.slice(from))
}

/** Where a credential is given as `$NAME`, the value that the lines before gave to that variable. */
function assignedBefore(before: string, reference: string): Span[] {
  const name = /^\$\{?(\w+)/.exec(reference)?.[1]
  const at = name ? before.lastIndexOf(`${name}=`) : -1
  if (at < 0 || /\w/.test(before.charAt(at - 1))) return []
  const span = valueAt(before, at + `${name}=`.length, ({ text }) => isLiteral(text))
  return span ? shifted([span], -before.length) : []
}

function findByRule({ when, flag, kept }: Rule, line: Line): Span[] {
  const words = line.commands[0]?.words ?? []
  if (
    when &&
    !when.test(
      `${words
        .map(({ text }) => text)
        .join(' ')
        .slice(0, 1000)} `,
    )
  )
    return []
  if (!flag) {
    const operands = words.filter(({ text }) => !/^(?:-|\/\w+(?::|$))/.test(text))
    const last = operands.length > 2 ? operands.at(-1) : undefined
    return last && (looksRandom(last.text) || /^(?:htpasswd|rabbitmqctl)/.test(line.source))
      ? secretIn(line, last, 0)
      : []
  }
  const spans: Span[] = []
  for (const [i, word] of words.entries()) {
    const matched = flag.exec(word.text)?.[0]
    const next = words[i + 1]
    if (matched === undefined) continue
    if (matched !== word.text) spans.push(...secretIn(line, word, matched.length, kept))
    else if (next && !next.text.startsWith('-')) spans.push(...secretIn(line, next, 0, kept))
    // What follows belongs to the program that it starts.
    if (line.source.startsWith('sshpass')) break
  }
  return spans
}

const READS_SECRET =
  /--(?:password|passphrase|token|secret)-(?:stdin|fd)\b|--with-token|--data-file=-|\bsudo -\w{0,4}S|\b(?:ch|smb)passwd\b|(?<![\w/.-])(?:passwd|kinit|cryptsetup) |\bsecrets? (?:set|put|create)\b|\bvercel env add|\bpass insert|\bsecret-tool store/
const FEEDER = programPattern(
  'echo printf yes cat tee docker podman helm gh sudo chpasswd passwd gpg kinit wrangler'.split(' '),
)

function takesSecret({ words, writes }: SimpleCommand): boolean {
  const files = words.slice(0, 2).some(({ text }) => text === 'tee') ? [...writes, ...words] : writes
  return (
    files.some(({ text }) => SECRET_FILE.test(text)) || READS_SECRET.test(`${words.map(({ text }) => text).join(' ')} `)
  )
}

/** What `echo`, `printf` or a here-document feeds to a secret file, or to a program that reads a secret. */
function findFed(line: Line): Span[] {
  const { source, commands, ranges } = line
  const [first] = commands
  const pipeline = commands.slice(0, commands.findIndex(({ next }) => next !== '|') + 1 || commands.length)
  const encodesLogin =
    pipeline[1]?.words[0]?.text === 'base64' && looksLikePassword(first?.words.at(-1)?.text.replace(USER, '') ?? '')
  if (!first || !(encodesLogin || pipeline.some(takesSecret))) return []
  const content = (start: number, end: number) => shifted(findFileContent(source.slice(start, end), isLiteral), start)
  const operands = /^(?:echo|printf|yes)$/.test(first.words[0]?.text ?? '') ? first.words.slice(1) : []
  const printed = operands
    .filter(({ text }) => !/^(?:-[neE]+|(?:%s|\\n|\W)*)$/.test(text))
    .flatMap((word) => {
      const [start, end] = ranges.get(word) ?? [0, 0]
      const quote = /^\\?["']/.exec(source.slice(start, end))?.[0] ?? ''
      return content(start + quote.length, source.endsWith(quote, end) ? end - quote.length : end)
    })
  let searched = source.indexOf('<<')
  const given = first.stdin.flatMap((text) => {
    const start = searched < 0 ? -1 : source.indexOf(text, searched)
    searched = start < 0 ? -1 : start + text.length
    return start < 0 ? [] : content(start, searched)
  })
  return [...printed, ...given]
}

export const COMMAND_READERS: Reader[] = [
  ...RULES.map((rule): Reader => {
    const programs = rule.programs.split(' ')
    const pattern = programPattern(programs)
    return {
      cues: programs.flatMap((program) =>
        program.length > 4 ? [program] : [...' "\''].map((end) => program + end).concat(`${program}.exe`),
      ),
      find: (text) => findInLines(text, pattern, (line) => findByRule(rule, line)),
    }
  }),
  {
    cues: [
      ...SECRET_FILE_CUES,
      ...'-stdin|-fd|--with-token|--data-file|sudo -|passwd|kinit|cryptsetup|secret|env add|pass insert|base64'.split(
        '|',
      ),
    ],
    find: (text) =>
      READS_SECRET.test(text) || text.includes('base64') || SECRET_FILE.test(text)
        ? findInLines(text, FEEDER, findFed)
        : [],
  },
]
