// Runs the real Claude Code in tmux, to type at it and read its screen as a person would.
import { execFileSync, spawnSync } from 'node:child_process'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Launch } from './headless.ts'
import { type Model, scriptedModel } from './model.ts'
import { environment, hostBinary, type Sandbox } from './sandbox.ts'

export type Window = Launch & { columns?: number; rows?: number; isFullscreen?: boolean }

/** Polls until `probe` gives something, and fails with `describe()` if it never does. */
export async function until<T>(probe: () => T, describe: () => string): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(50)) {
    const found = probe()
    if (found) return found
  }
  throw new Error(`timed out: ${describe()}`)
}

export class Terminal {
  private constructor(
    private readonly socket: string,
    readonly model: Model,
  ) {}

  static async open(box: Sandbox, args: string[], window: Window = {}): Promise<Terminal> {
    const model = await scriptedModel(window.script ?? {})
    const terminal = new Terminal(path.join(box.root, `tmux-${model.port}`), model)
    const layout = { TERM: 'xterm-256color', CLAUDE_CODE_NO_FLICKER: window.isFullscreen ? '1' : '0' }
    const env = Object.entries({ ...environment(box, model.port), ...layout, ...window.env })
    const size = ['-x', `${window.columns ?? 80}`, '-y', `${window.rows ?? 32}`]
    const host = [...(window.prefix ?? []), window.binary ?? hostBinary(window.version), ...args]
    terminal.tmux(
      'new-session',
      '-d',
      '-c',
      box.work,
      ...size,
      'env',
      '-i',
      ...env.map(pair => pair.join('=')),
      ...host,
    )
    await terminal.sees(/^❯/m).catch((error: unknown) => {
      terminal.close()
      throw error
    })
    return terminal
  }

  private tmux(...args: string[]): string {
    return execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', this.socket, ...args], { encoding: 'utf8' })
  }

  screen(hasColour = false): string {
    return this.tmux('capture-pane', '-p', ...(hasColour ? ['-e'] : []))
  }

  /** The screen, and all that has scrolled off it. */
  scrollback(): string {
    return this.tmux('capture-pane', '-p', '-S', '-')
  }

  /** Waits for the screen to match, and gives it. */
  async sees(pattern: RegExp, isShown = true): Promise<string> {
    const probe = (): string | undefined => {
      const screen = this.screen()
      return pattern.test(screen) === isShown ? screen : undefined
    }
    return until(probe, () => `waiting for ${pattern} to ${isShown ? 'show' : 'go'}\n${this.screen()}`)
  }

  /** Presses keys by their tmux names, slowly enough not to read as a paste. */
  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await sleep(200)
      this.tmux('send-keys', key)
    }
  }

  async type(text: string): Promise<void> {
    await sleep(200)
    this.tmux('send-keys', '-l', text)
  }

  async enter(text: string): Promise<void> {
    await this.type(text)
    await this.press('Enter')
  }

  /** Types key by key, with no pause. */
  async hammer(text: string): Promise<void> {
    await sleep(200)
    for (const key of text) this.tmux('send-keys', '-l', key)
  }

  /** The first place on screen that shows `text`, as a mouse report spells it. */
  private placeOf(text: string): string {
    const lines = this.screen().split('\n')
    const row = lines.findIndex(line => line.includes(text))
    return `${(lines[row]?.indexOf(text) ?? 0) + 1};${row + 1}`
  }

  async click(text: string): Promise<void> {
    // Sooner after the last one, it would be a double click.
    await sleep(600)
    await this.type(`\x1b[<0;${this.placeOf(text)}M\x1b[<0;${this.placeOf(text)}m`)
  }

  async wheelDown(over: string, ticks: number): Promise<void> {
    await this.type(`\x1b[<65;${this.placeOf(over)}M`.repeat(ticks))
  }

  /** Hangs up, and waits for the host to go, so that nothing writes in the sandbox afterwards. */
  close(): void {
    const tmux = (...args: string[]): string =>
      spawnSync('tmux', ['-S', this.socket, ...args])
        .stdout.toString()
        .trim()
    const host = tmux('display-message', '-p', '#{pane_pid}')
    tmux('kill-server')
    const isAlive = `case $(ps -o stat= -p ${host || 0}) in ''|Z*) false ;; esac`
    spawnSync('sh', ['-c', `while ${isAlive}; do sleep 0.05; done`], { timeout: 10_000 })
    this.model.close()
  }
}
