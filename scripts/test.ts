// Runs every test that needs no wasm toolchain: the core and the binary, the mod, and end to end.
import fs from 'node:fs'
import path from 'node:path'
import { claude } from '../harness/headless.ts'
import { hostBinary, offline, PLUGIN, ROOT, sandbox } from '../harness/sandbox.ts'
import { fail, output, run } from './shell.ts'
import { digest, STAMP } from './stamp.ts'
import { condaForge } from './toolchain.ts'

/** The release with no wasm on which the settings hook is tested. */
const OLD_HOST = '2.1.294'

if (!fs.existsSync(STAMP) || fs.readFileSync(STAMP, 'utf8') !== digest()) {
  fail('plugin/core/ was not built from these sources. Run `npm run build`.')
}

const zsh = output(['zsh', '--version']) ? [] : [path.join(condaForge('zsh', ['zsh']), 'bin')]
run(['cargo', 'test', '--locked'], { PATH: [process.env.PATH, ...zsh].join(path.delimiter) })

const kit = await claude(sandbox(), ['plugin', 'test', PLUGIN], { prefix: offline() })
console.log(kit.output)
if (kit.status !== 0) fail('claude plugin test failed')

hostBinary(OLD_HOST)
const tmux = output(['tmux', '-V']) ? [] : [path.join(condaForge('tmux', ['tmux']), 'bin')]
const files = fs.readdirSync(path.join(ROOT, 'tests/e2e')).filter(name => name.endsWith('.test.ts'))
const node = [process.execPath, '--import=tsx', '--test', '--test-concurrency=3', '--test-reporter=spec']
run([...offline(), ...node, ...files.map(name => `tests/e2e/${name}`)], {
  PATH: [...tmux, process.env.PATH, ...zsh].join(path.delimiter),
})
