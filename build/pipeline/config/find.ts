import { existsSync, readdirSync } from 'node:fs'
import path from 'node:path'
import { CommandError } from '../../shared/command-error.ts'
import { error } from '../../shared/diagnostic.ts'

export const configFiles = ['ts', 'mts', 'js', 'mjs'].map((extension) => `showwork.config.${extension}`)

/** The names that other tools would give a config. A backup such as `showwork.config.ts.bak` is not among them. */
const attemptAtConfig =
  /^\.?showwork(?:rc|\.ya?ml|\.toml|(?:rc|[._-]?conf(?:ig)?)\.(?:[cm]?[jt]sx?|json[c5]?|ya?ml|toml))$/i

/** The config's file, if there is one. A config that would be ignored is a `CommandError`. */
export function findConfig(root: string): string | undefined {
  const attempts = readdirSync(root).filter((name) => attemptAtConfig.test(name))
  const [file, second] = configFiles.filter((name) => attempts.includes(name))
  if (second) refuse(second, `This config is not read, since \`${file}\` is here too.`, 'Keep one of the two.')
  if (file) return file
  const misplaced = configFiles.map((name) => `lessons/${name}`).find((name) => existsSync(path.join(root, name)))
  if (misplaced) refuse(misplaced, 'A config is not read here.', 'Move it beside `lessons/`.')
  const remedy = "Name it `showwork.config.ts` (or `.mts`, `.js`, `.mjs`), and write `export default { title: '…' }`."
  if (attempts[0]) refuse(attempts[0], 'A config of this name is not read.', remedy)
  return undefined
}

function refuse(file: string, message: string, remedy: string): never {
  throw new CommandError(error('config', { file }, message, remedy))
}
