// npm run bench -- [calls] [start] [core] [cli] [--against PLUGIN_FOLDER]
import path from 'node:path'
import { parseArgs } from 'node:util'
import { goOffline } from '../harness/sandbox.ts'
import { fail, run } from '../scripts/shell.ts'
import { calls, start } from './calls.ts'
import { cli } from './cli.ts'
import { core } from './core.ts'

const PARTS: Record<string, (other: string | undefined) => unknown> = { calls, start, core, cli }

const { values, positionals } = parseArgs({ options: { against: { type: 'string' } }, allowPositionals: true })
const other = values.against && path.resolve(process.env.INIT_CWD ?? '.', values.against)
const unknown = positionals.find(name => !(name in PARTS))
if (unknown) fail(`There is no part named ${unknown}. The parts are: ${Object.keys(PARTS).join(', ')}`)
if (!process.env.COMMAND_LOG_OFFLINE) run(['cargo', 'fetch', '--locked', '--quiet'])
goOffline()

for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  console.log(`\n| ${name} | measured |\n|---|---|`)
  await PARTS[name]?.(other)
}
