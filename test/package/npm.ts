import { execFile } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'
import { PROJECT_ROOT, type ScratchHome, scratchDir, writeFiles } from '../support/scratch'

/** A user's PATH: none of this checkout's tools, and a compiler that fails. */
export function userPath() {
  const broken = ['cc', 'c++', 'gcc', 'g++', 'make', 'python3'].map((name) => [name, '#!/bin/sh\nexit 1\n'])
  const outside = (process.env.PATH ?? '').split(delimiter).filter((dir) => !dir.endsWith('node_modules/.bin'))
  return [writeFiles(scratchDir('bin'), Object.fromEntries(broken)), ...outside].join(delimiter)
}

/** The environment of a scratch home, with the developer's registry, certificates and downloads. */
export function npmEnv({ home, env }: ScratchHome) {
  const cache = join(home, '.npm')
  const downloads = join(process.env.npm_config_cache ?? '', '_cacache')
  mkdirSync(cache, { recursive: true })
  if (existsSync(downloads) && !existsSync(join(cache, '_cacache'))) symlinkSync(downloads, join(cache, '_cacache'))
  const network = /^(npm_config_(userconfig|globalconfig|registry)|node_extra_ca_certs|(https?|no)_proxy)$/i
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => network.test(name))),
    ...env,
    npm_config_cache: cache,
    npm_config_prefix: join(home, 'global'),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  }
}

export async function run([file, ...args]: string[], cwd: string, env: NodeJS.ProcessEnv = process.env) {
  return (await promisify(execFile)(file as string, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout
}

/** The working tree as a fresh git repository, with nothing installed or built. */
export async function freshCheckout() {
  const dir = scratchDir('checkout')
  const files = await run(['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'], PROJECT_ROOT)
  for (const file of files.split('\0')) {
    if (file && existsSync(join(PROJECT_ROOT, file))) cpSync(join(PROJECT_ROOT, file), join(dir, file))
  }
  const commit = 'git init -q && git add -A && git -c user.name=test -c user.email=test@localhost commit -qm all'
  await run(['sh', '-c', commit], dir)
  return dir
}
