// Builds the component, and from it the wasm and glue in plugin/core/.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { ROOT } from '../harness/sandbox.ts'
import { notices } from './notices.ts'
import { type Env, output, run } from './shell.ts'
import { CORE, digest, STAMP } from './stamp.ts'
import { cargoTool, TARGET, wasmToolchain } from './toolchain.ts'
import { writeVersion } from './version.ts'

const FEATURES = ['simd', 'bulk-memory', 'sign-ext', 'nontrapping-float-to-int', 'multivalue'].map(
  name => `--enable-${name}`,
)
const COMPONENT = path.join(ROOT, 'target/command-log.wasm')

/** Flags that leave no path of this machine in the wasm. */
function remappings(env: Env): string[] {
  const registry = path.join(process.env.CARGO_HOME ?? path.join(os.homedir(), '.cargo'), 'registry/src')
  const commit = output(['rustc', '-vV'], env)?.match(/commit-hash: (\w+)/)?.[1]
  const pairs = [
    `${ROOT}=.`,
    `${output(['rustc', '--print=sysroot'], env)}/lib/rustlib/src/rust=/rustc/${commit}`,
    ...fs.readdirSync(registry).map(index => `${path.join(registry, index)}=crates`),
  ]
  return pairs.map(pair => `--remap-path-prefix=${pair}`)
}

function buildComponent(env: Env): void {
  run(['cargo', 'fetch', '--locked', '--quiet'], env)
  // LLVM's own threshold for `#[inline]` adds 55 KB, and no speed on everyday commands.
  const flags = [
    '-Ctarget-feature=+simd128',
    '-Cllvm-args=-inlinehint-threshold=130',
    '-Clink-arg=-zstack-size=2097152',
    ...remappings(env),
  ]
  const folder = path.join(ROOT, 'target/wasm')
  // `rustc --crate-type` in place of `build`, because cargo skips LTO for a crate that is an rlib too.
  const build = ['rustc', '--lib', '--crate-type=cdylib', '--profile=wasm', '--locked', '--no-default-features']
  run(['cargo', 'component', ...build, '--target', TARGET], {
    ...env,
    CARGO_TARGET_DIR: folder,
    CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f'),
  })
  // cargo-component writes bindings of its own, which the macro in src/api.rs makes needless.
  fs.rmSync(path.join(ROOT, 'src/bindings.rs'), { force: true })
  fs.copyFileSync(path.join(folder, TARGET, 'wasm/command_log.wasm'), COMPONENT)
}

const env = wasmToolchain()
cargoTool('cargo-component', '0.21.1', 'cargo-component', env)
buildComponent(env)

fs.rmSync(CORE, { recursive: true, force: true })
// jco is held at 1.11: the glue of later releases is five times the size, and costs more for each call.
// The host reads all of it as it starts, so it is minified.
const glue = ['--instantiation=sync', '--minify', '--no-nodejs-compat', '--no-wasi-shim', '--quiet']
run(['node_modules/.bin/jco', 'transpile', COMPONENT, '--name=command-log', `--out-dir=${CORE}`, ...glue])
const wasm = path.join(CORE, 'command-log.core.wasm')
const passes = ['-O2', '--zero-filled-memory', '--strip-debug', '--strip-producers']
run(['node_modules/.bin/wasm-opt', ...passes, ...FEATURES, wasm, '-o', wasm])
fs.writeFileSync(path.join(ROOT, 'plugin/NOTICES.txt'), notices(env))
writeVersion()
fs.writeFileSync(STAMP, digest())
console.log(`Built plugin/core/ (${fs.statSync(wasm).size} bytes of wasm) and ${path.relative(ROOT, COMPONENT)}`)
