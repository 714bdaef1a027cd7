// Runs the formatters' checks, the linters and the type checker.
import fs from 'node:fs'
import path from 'node:path'
import { claude } from '../harness/headless.ts'
import { goOffline, ROOT, sandbox } from '../harness/sandbox.ts'
import { fail, run } from './shell.ts'

/** Has the host write its type declarations, which are its own and are never committed. */
async function writeHostTypes(): Promise<void> {
  const box = sandbox()
  await claude(box, ['-p', '/plugin-authoring'])
  const written = fs
    .readdirSync(box.tmp, { recursive: true, encoding: 'utf8' })
    .find(name => name.endsWith('claude-code.d.ts'))
  fs.cpSync(
    path.join(box.tmp, written ?? fail('The host wrote no types.')),
    path.join(ROOT, 'target/types/claude-code.d.ts'),
  )
}

if (!process.env.COMMAND_LOG_OFFLINE) {
  run(['cargo', 'fmt', '--check'])
  run(['cargo', 'fmt', '--check', '--manifest-path=.fuzz/Cargo.toml'])
  run(['cargo', 'clippy', '--locked', '--all-targets', '--', '--deny=warnings'])
  run(['cargo', 'clippy', '--locked', '--manifest-path=.fuzz/Cargo.toml', '--', '--deny=warnings'])
  run(['node_modules/.bin/biome', 'ci', '--error-on-warnings'])
}
goOffline()
await writeHostTypes()
run(['node_modules/.bin/tsc', '--project', 'tsconfig.json'])
run(['node_modules/.bin/tsc', '--project', 'tsconfig.mods.json'])
