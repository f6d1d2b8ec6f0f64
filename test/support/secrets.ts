import { createHash, generateKeyPairSync } from 'node:crypto'
import { readFileSync } from 'node:fs'

/** Letters and digits that look random and are the same on every run. Built here so that no scanner trips on this file. */
export function randomWord(seed: string, length: number) {
  const text = createHash('shake256', { outputLength: length * 2 })
    .update(seed)
    .digest('base64')
  return `a1${text.replace(/[+/=]/g, '')}`.slice(0, length)
}

const shaped = (prefix: string, length: number) => prefix + randomWord(prefix, length)

/** Secrets that can be recognised wherever they stand. */
export const TOKENS = {
  gatewatch: shaped('gatewatch_send_', 43),
  anthropic: `${shaped('sk-ant-api03-', 93)}AA`,
  openai: shaped('sk-proj-', 120),
  openaiLegacy: `${shaped('sk-', 20)}T3BlbkFJ${randomWord('openai', 20)}`,
  stripe: shaped('sk_live_', 24),
  stripeWebhook: shaped('whsec_', 32),
  github: shaped('ghp_', 36),
  githubFineGrained: shaped('github_pat_', 82),
  gitlab: shaped('glpat-', 20),
  aws: shaped('AKIA', 16).toUpperCase(),
  google: shaped('AIza', 35),
  slack: shaped('xoxb-1234567890-1234567890-', 24),
  npm: shaped('npm_', 36),
  huggingFace: shaped('hf_', 34),
  sendGrid: `${shaped('SG.', 22)}.${randomWord('sendgrid', 43)}`,
  shopify: shaped('shpat_', 32),
  linear: shaped('lin_api_', 40),
  jwt: `${shaped('eyJ', 30)}.${shaped('eyJz', 60)}.${randomWord('signature', 43)}`,
}

export const PRIVATE_KEY = generateKeyPairSync('rsa', { modulusLength: 1024 })
  .privateKey.export({ type: 'pkcs1', format: 'pem' })
  .toString()

const STEMS = ['Maple', 'otter', 'Quartz', 'fjord', 'Velvet']
const ENDINGS = ['2031', '_Rain7', '42!x', '-9-lives', '#Nine9', '@77']

/** The lines of a file in test/fixtures/masking, each with the made-up secrets that were put into it. */
export function maskingCorpus(name: string) {
  const lines = readFileSync(new URL(`../fixtures/masking/${name}.txt`, import.meta.url), 'utf8').split('\n')
  return lines
    .filter((line) => line !== '' && !line.startsWith('# '))
    .map((form, i) => {
      const password = `${STEMS[i % STEMS.length]}${randomWord(form, 5).slice(2).toLowerCase()}${ENDINGS[i % ENDINGS.length]}`
      const secrets: string[] = []
      const fill = (sign: string, at: number) => {
        secrets.push(sign === '¤' ? password : randomWord(`${form}${at}`, 34).slice(2))
        return secrets.at(-1) as string
      }
      return { form, secrets, text: form.replace(/[§¤]/g, fill).replaceAll('⏎', '\n').replaceAll('␛', '\x1b') }
    })
}

/** Whether any six characters in a row of a secret can still be read. */
export function showsPartOf(text: string, secret: string) {
  return Array.from(secret.slice(5), (_, at) => secret.slice(at, at + 6)).some((part) => text.includes(part))
}
