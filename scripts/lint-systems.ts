// Has clippy check the binary for macOS and Windows. Nothing is linked or run, so it needs neither system's SDK.
import path from 'node:path'
import { ROOT } from '../harness/sandbox.ts'
import { run } from './shell.ts'
import { crossToolchain } from './toolchain.ts'

const TARGETS = ['aarch64-apple-darwin', 'x86_64-pc-windows-msvc']

// It has a folder of its own, since the pinned Rust may not be the one that built the rest.
const env = { ...crossToolchain(TARGETS), CARGO_TARGET_DIR: path.join(ROOT, 'target/systems') }
run(['cargo', 'clippy', '--locked', ...TARGETS.map(target => `--target=${target}`), '--', '--deny=warnings'], env)
