// Fetches the pinned tools into the user's cache folder.
import fs from 'node:fs'
import path from 'node:path'
import { CACHE } from '../harness/sandbox.ts'
import { type Env, fail, output, run } from './shell.ts'

const RUST = '1.96.0'
export const TARGET = 'wasm32-unknown-unknown'

/** A conda-forge environment with these packages. Answers with its folder. */
export function condaForge(name: string, packages: string[]): string {
  const prefix = path.join(CACHE, name)
  if (fs.existsSync(path.join(prefix, 'bin'))) return prefix
  const conda = ['micromamba', 'mamba', 'conda'].find(program => output([program, '--version']))
  if (!conda) fail(`Installing ${packages.join(' and ')} from conda-forge needs micromamba, mamba or conda.`)
  run([
    conda,
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    ...packages,
  ])
  return prefix
}

/** The pinned Rust with these targets. `name` is for conda-forge's environment, where rustup cannot fetch them. */
function sysroot(name: string, targets: string[]): string {
  const parts = ['--profile=minimal', '--component=clippy', `--target=${targets.join(',')}`]
  const installed = (): string | undefined => {
    const root = output(['rustup', 'run', RUST, 'rustc', '--print=sysroot'], { RUSTUP_AUTO_INSTALL: '0' })
    return root && targets.every(target => fs.existsSync(path.join(root, 'lib/rustlib', target))) ? root : undefined
  }
  const rustup = ['rustup', 'toolchain', 'install', RUST, '--no-self-update', ...parts]
  return (
    installed() ??
    (output(rustup) === undefined ? undefined : installed()) ??
    condaForge(`${name}-${RUST}`, [`rust=${RUST}`, ...targets.map(target => `rust-std-${target}=${RUST}`)])
  )
}

function withRust(root: string): Env {
  const folders = [path.join(root, 'bin'), path.join(CACHE, 'tools/bin'), process.env.PATH]
  return { PATH: folders.join(path.delimiter), RUSTUP_TOOLCHAIN: undefined }
}

/** The environment in which `cargo` is the pinned one, with the wasm target and the tools of `cargoTool`. */
export function wasmToolchain(): Env {
  const root = sysroot('rust', [TARGET])
  // cargo-component will not start without the WASI target's folder, which it never reads for ours.
  fs.mkdirSync(path.join(root, 'lib/rustlib/wasm32-wasip1'), { recursive: true })
  return withRust(root)
}

/** The same with the targets of other systems. */
export const crossToolchain = (targets: string[]): Env => withRust(sysroot('rust-cross', targets))

export function cargoTool(name: string, version: string, binary: string, env: Env): void {
  const root = path.join(CACHE, 'tools')
  if (output([path.join(root, 'bin', binary), '--version'], env)?.includes(version)) return
  run(
    ['cargo', 'install', '--debug', '--locked', '--force', '--root', root, '--bin', binary, `${name}@${version}`],
    env,
  )
}
