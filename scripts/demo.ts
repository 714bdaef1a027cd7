// Starts the real Claude Code with the plugin, a scripted model and a stub gh. It needs no account.
import { spawn } from 'node:child_process'
import { scriptedModel } from '../harness/model.ts'
import { environment, goOffline, hostBinary } from '../harness/sandbox.ts'
import { fail } from './shell.ts'
import { SCRIPT, showcase } from './showcase.ts'

if (!process.stdin.isTTY) fail('The demo needs a terminal.')
const binary = hostBinary()
goOffline()
const { box, args } = showcase()
const { port } = await scriptedModel(SCRIPT)
const env = { ...environment(box, port), TERM: process.env.TERM ?? 'xterm-256color', CLAUDE_CODE_NO_FLICKER: '1' }
spawn(binary, args, { cwd: box.work, env, stdio: 'inherit' }).on('close', status => process.exit(status ?? 0))
