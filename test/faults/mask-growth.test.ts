import { expect, test } from 'vitest'
import { namesSecretFile } from '@/core/masking/files'
import { Masker, maskText } from '@/core/masking/mask'

function processorTime(text: string) {
  const times = [1, 2].map(() => {
    const before = process.cpuUsage()
    maskText(text)
    new Masker().mask(text, 'quoting')
    namesSecretFile({ command: text })
    const { user, system } = process.cpuUsage(before)
    return user + system
  })
  return Math.min(...times)
}

// Sixteen times the text costs a linear reader 16 times the work, and a quadratic one 256 times. The floor is for noise.
test.each([
  ...[
    'a',
    ' ',
    '=',
    'a=',
    'a= ',
    'token=',
    'token="',
    "token:'$",
    'token=a&b=',
    'password=a;b=',
    '--token ',
    'eyJ',
    'sk-',
  ],
  ...['://', '://a:', '://a:@', 'curl ', 'mysql ', 'Bearer ', 'login ', '.env', '<<A\n', '<<a', 'cookie:', 'SG.'],
  ...[
    'curl -u "',
    'mysql -p$A ',
    'echo $(',
    'echo a|',
    'cat <<A >.env\n',
    'password: |\n',
    'password:\n ',
    'secret: [ "',
  ],
  ...[
    'name: password\n',
    '<password>',
    'password is ',
    'password """',
    '\\\\',
    '\x1b[0m',
    '%3D',
    '+++ .env\n',
    'a,password\n',
  ],
  ...[
    'kind: Secret\ndata:\n',
    'Authorization: a b=c,',
    'password=a#b ',
    'Private-Lines: 1\n',
    '-----BEGIN PRIVATE KEY-----',
  ],
])('time grows no faster than a text made of %j', (unit) => {
  const [small, large] = [10_000, 160_000].map((length) => {
    const units = Array.from({ length: length / unit.length }, (_, n) => unit.replace('#', String(n)))
    return processorTime(`${units.join('')} token .env`)
  })
  expect(large).toBeLessThan(64 * Math.max(small, 2000))
})
