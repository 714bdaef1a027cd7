// The checks that need the wasm toolchain: the core's tests on wasm32, and the component under wasmtime.
import fs from 'node:fs'
import path from 'node:path'
import { CACHE, ROOT } from '../harness/sandbox.ts'
import { fail, run } from './shell.ts'
import { cargoTool, TARGET, wasmToolchain } from './toolchain.ts'

const PYTHON_TOOLS = ['wasmtime==51.0.0', 'ruff==0.17.8']

const env = { ...wasmToolchain(), CARGO_TARGET_DIR: path.join(ROOT, 'target/wasm') }
const lock = fs.readFileSync(path.join(ROOT, 'Cargo.lock'), 'utf8')
const bindgen = lock.match(/name = "wasm-bindgen"\nversion = "(.*)"/)?.[1] ?? fail('wasm-bindgen is not in Cargo.lock')
cargoTool('wasm-bindgen-cli', bindgen, 'wasm-bindgen-test-runner', env)
const selection = ['--locked', '--no-default-features', `--target=${TARGET}`]
run(['cargo', 'clippy', ...selection, '--lib', '--test=core', '--', '--deny=warnings'], env)
run(['cargo', 'test', ...selection, '--test=core'], {
  ...env,
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER: 'wasm-bindgen-test-runner',
  WASM_BINDGEN_TEST_TIMEOUT: '600',
})

const bin = path.join(CACHE, 'python/bin')
if (!fs.existsSync(path.join(bin, 'pip'))) run(['python3', '-m', 'venv', path.dirname(bin)])
run([path.join(bin, 'pip'), 'install', '--quiet', '--disable-pip-version-check', ...PYTHON_TOOLS])
run([path.join(bin, 'ruff'), 'check', '--no-cache', '--line-length=120', 'tests'])
run([path.join(bin, 'ruff'), 'format', '--no-cache', '--line-length=120', '--check', 'tests/component.py'])
run(['cargo', 'build', '--locked'])
run([path.join(bin, 'python'), 'tests/component.py', 'target/command-log.wasm', 'target/debug/command-log'])
