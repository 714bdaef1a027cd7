// The version is written in Cargo.toml. The host updates a plugin only when its manifest's changes, so that has a copy.
import fs from 'node:fs'
import path from 'node:path'
import { PLUGIN, ROOT } from '../harness/sandbox.ts'
import { fail } from './shell.ts'

export const VERSION: string =
  fs.readFileSync(path.join(ROOT, 'Cargo.toml'), 'utf8').match(/^version = "(.+)"/m)?.[1] ??
  fail('Cargo.toml has no version.')

export function writeVersion(): void {
  const manifest = path.join(PLUGIN, '.claude-plugin/plugin.json')
  fs.writeFileSync(manifest, fs.readFileSync(manifest, 'utf8').replace(/"version": ".*"/, `"version": "${VERSION}"`))
}
