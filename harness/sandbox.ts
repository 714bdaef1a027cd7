// A throwaway world for the real Claude Code: its own home, folder and `gh`, and nothing inherited.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

export const ROOT: string = path.resolve(import.meta.dirname, '..')
export const PLUGIN: string = path.join(ROOT, 'plugin')
export const CACHE: string = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'command-log')

export type Sandbox = { root: string; home: string; work: string; tmp: string; bin: string; config: string }

const GH_STUB = `#!/bin/sh
echo "$*" >> "$(dirname "$0")/../gh.log"
case "$1 $2" in
  "pr create") echo https://github.com/acme/app/pull/42 ;;
  "pr comment") echo "https://github.com/acme/app/pull/$3#issuecomment-1" ;;
esac
`

const roots: string[] = []
process.on('exit', () => {
  for (const root of roots) fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 })
})

/** The pinned Claude Code, or the given release from npm. Never a `claude` found on PATH. */
export function hostBinary(version: string | undefined = process.env.HOST_VERSION): string {
  const name = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`
  const prefix = version ? path.join(CACHE, `host-${version}`) : ROOT
  const binary = path.join(prefix, 'node_modules', name, 'claude')
  if (version && !fs.existsSync(binary)) {
    spawnSync('npm', ['install', '--silent', '--prefix', prefix, `${name}@${version}`], { stdio: 'inherit' })
  }
  if (!fs.existsSync(binary)) throw new Error(`Claude Code is not installed at ${binary}`)
  return binary
}

/** The words that start a program with loopback as its only network, where the kernel allows that. */
export function offline(): string[] {
  const prefix = ['unshare', '-n', 'sh', '-c', 'ip link set lo up && exec "$@"', '-']
  return spawnSync('unshare', [...prefix.slice(1), 'true']).status === 0 ? prefix : []
}

/** Starts the calling script again with loopback as its only network, and exits with it. */
export function goOffline(): void {
  const [program, ...args] = process.env.COMMAND_LOG_OFFLINE ? [] : offline()
  if (!program) return
  const again = [...args, process.execPath, ...process.execArgv, ...process.argv.slice(1)]
  const env = { ...process.env, COMMAND_LOG_OFFLINE: '1' }
  process.exit(spawnSync(program, again, { stdio: 'inherit', env }).status ?? 1)
}

export function put(file: string, text: string | Uint8Array): void {
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, text, { mode: 0o755 })
}

export function sandbox(settings: object = {}): Sandbox {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cl-')))
  roots.push(root)
  const at = (name: string): string => path.join(root, name)
  const box = {
    root,
    home: at('home'),
    work: at('home/app'),
    tmp: at('tmp'),
    bin: at('bin'),
    config: at('home/.claude'),
  }
  for (const folder of Object.values(box)) fs.mkdirSync(folder, { recursive: true })
  put(path.join(box.bin, 'gh'), GH_STUB)
  put(at('gh.log'), '')
  put(path.join(box.config, 'settings.json'), JSON.stringify(settings))
  const onboarded = { hasCompletedOnboarding: true, projects: { [box.work]: { hasTrustDialogAccepted: true } } }
  put(path.join(box.home, '.claude.json'), JSON.stringify(onboarded))
  return box
}

/** A copy of the plugin inside the sandbox, for a run that reloads or damages it. */
export function pluginCopy(box: Sandbox): string {
  const copy = path.join(box.root, 'plugin')
  fs.cpSync(PLUGIN, copy, { recursive: true })
  return copy
}

/** The arguments of each run of the stub `gh`. */
export function ghRuns(box: Sandbox): string[] {
  return fs.readFileSync(path.join(box.root, 'gh.log'), 'utf8').split('\n').filter(Boolean)
}

/** The whole environment the host is given. */
export function environment(box: Sandbox, port: number): Record<string, string> {
  return {
    PATH: `${box.bin}:/usr/local/bin:/usr/bin:/bin`,
    HOME: box.home,
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    TMPDIR: box.tmp,
    CLAUDE_CODE_TMPDIR: box.tmp,
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${port}`,
    ANTHROPIC_AUTH_TOKEN: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
  }
}
