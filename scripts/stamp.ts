// Ties the committed wasm to the sources it was built from, so that no test passes on a stale one.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { ROOT } from '../harness/sandbox.ts'

export const CORE: string = path.join(ROOT, 'plugin/core')
export const STAMP: string = path.join(CORE, 'sources.sha256')
const INPUTS = ['Cargo.toml', 'Cargo.lock', 'build.rs', 'build', 'data', 'src', 'wit', 'package-lock.json']
const BUILDERS = ['scripts/build.ts', 'scripts/toolchain.ts', 'plugin/core']

function files(name: string): string[] {
  const full = path.join(ROOT, name)
  if (name === 'src/bin' || full === STAMP || path.basename(name).startsWith('.')) return []
  return fs.statSync(full).isFile() ? [name] : fs.readdirSync(full).flatMap(entry => files(`${name}/${entry}`))
}

/** A digest of everything that goes into the build, and of what came out. */
export function digest(): string {
  const hash = createHash('sha256')
  for (const name of [...INPUTS, ...BUILDERS].flatMap(files).sort()) {
    hash.update(`${name}\0`).update(fs.readFileSync(path.join(ROOT, name)))
  }
  return `${hash.digest('hex')}\n`
}
