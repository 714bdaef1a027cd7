// npm run bench -- [calls] [edits] [start] [core] [history] [scripts] [cli] [import] [--against PLUGIN_FOLDER] [--scripts FOLDER]
import path from 'node:path'
import { parseArgs } from 'node:util'
import { goOffline } from '../harness/sandbox.ts'
import { fail, run } from '../scripts/shell.ts'
import { calls, edits, start } from './calls.ts'
import { cli } from './cli.ts'
import { core, history } from './core.ts'
import { transcripts } from './import.ts'
import { scripts } from './scripts.ts'

const PARTS: Record<string, (other: string | undefined) => unknown> = {
  calls,
  edits,
  start,
  core,
  history,
  scripts: other => scripts(other, located(values.scripts)),
  cli,
  import: transcripts,
}

const { values, positionals } = parseArgs({
  options: { against: { type: 'string' }, scripts: { type: 'string' } },
  allowPositionals: true,
})
const located = (given?: string): string | undefined => given && path.resolve(process.env.INIT_CWD ?? '.', given)
const other = located(values.against)
const unknown = positionals.find(name => !(name in PARTS))
if (unknown) fail(`There is no part named ${unknown}. The parts are: ${Object.keys(PARTS).join(', ')}`)
if (!process.env.COMMAND_LOG_OFFLINE) run(['cargo', 'fetch', '--locked', '--quiet'])
goOffline()

for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  console.log(`\n| ${name} | measured |\n|---|---|`)
  await PARTS[name]?.(other)
}
