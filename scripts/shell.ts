// Runs programs for the other scripts.
import { spawnSync } from 'node:child_process'
import { ROOT } from '../harness/sandbox.ts'

export type Env = NodeJS.ProcessEnv

export function fail(message: string): never {
  console.error(message)
  process.exit(1)
}

/** Runs a program in the project's folder, and ends this script if it fails. */
export function run([program = '', ...args]: string[], env: Env = {}): void {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', env: { ...process.env, ...env } })
  if (status !== 0) fail(`${[program, ...args].join(' ')} failed${error ? `: ${error.message}` : ''}`)
}

/** What a program prints, or nothing if it is missing or fails. */
export function output([program = '', ...args]: string[], env: Env = {}): string | undefined {
  const options = { cwd: ROOT, encoding: 'utf8', env: { ...process.env, ...env }, maxBuffer: 1 << 28 } as const
  const { status, stdout } = spawnSync(program, args, options)
  return status === 0 ? stdout.trim() : undefined
}
