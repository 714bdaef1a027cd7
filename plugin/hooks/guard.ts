// Puts shell text to the core's guard, fetching the files it asks for.
import type { EngineInterface, PluginOptions } from 'claude-code'
import type { Root } from '../core/command-log.js'
import type { File, Options, Verdict, Wanted } from '../core/interfaces/command-log-core-guard.js'
import { sessionId } from './conversation.ts'
import { isUntold, newInstance, tellOfTrap } from './core.ts'
import { detached } from './detached.ts'
import { environment } from './environment.ts'
import { blindVerdict } from './fallback.ts'
import { namesIn, realPath } from './files.ts'
import { isShell } from './input.ts'
import { afterCommand, isDue, isFresh, newProfile, type Profile, refresh, suspect } from './profile.ts'

export type Guard = Root['guard']

let options: Options = { askGhWrite: true, askGitPush: false, allow: '', deny: '' }
let starting: Promise<Guard | undefined> | undefined
let profile: Profile | undefined
let editCount = 0

/** How many times the files or the rules may have changed. */
export const edits = (): number => editCount

export function setOptions(given: PluginOptions): void {
  const [allow, deny] = [String(given.allow ?? ''), String(given.deny ?? '')]
  options = { askGhWrite: given.askGhWrite !== false, askGitPush: given.askGitPush === true, allow, deny }
}

export function setAllow(allow: string): void {
  options = { ...options, allow }
}

async function grantedRules($: EngineInterface): Promise<string> {
  const { value } = await $.state.get({ plugin: 'command-log', key: 'granted' })
  return value && value.session === (await sessionId($)) ? value.rules : ''
}

async function start($: EngineInterface): Promise<Guard | undefined> {
  const [core, granted, variables] = await Promise.all([
    newInstance($),
    grantedRules($).catch(() => ''),
    environment($),
  ])
  const problems = core?.guard.configure(options, granted, variables) ?? []
  if (isUntold('rules')) for (const problem of problems) $.ui.log(problem)
  return core?.guard
}

function profileOf(guard: Guard): Profile {
  if (profile?.guard !== guard) profile = newProfile(guard)
  return profile
}

/** Reads the person's shell ahead of the first command. */
export async function loadProfile($: EngineInterface): Promise<void> {
  await withGuard($, guard => (profileOf(guard).seen ? undefined : refresh($, profileOf(guard))))
}

/** Files may have changed, so the person's shell is looked at again before the next command is judged. */
export function noteEdit(command?: string): void {
  editCount++
  if (profile) suspect(profile, command)
}

/** A command that started at `started` has ended. Nothing waits for what follows from that. */
export function noteRun($: EngineInterface, started: number): void {
  if (profile && isDue(profile))
    void detached(() => withGuard($, guard => afterCommand($, profileOf(guard), started))).catch(() => undefined)
}

/** Drops the instance, so that the next use reads the rules again. */
export function resetGuard(): void {
  editCount++
  starting = undefined
}

/** Runs `use` on the guard. Where there is none, or it traps, it answers nothing. */
export async function withGuard<T>($: EngineInterface, use: (guard: Guard) => T | Promise<T>): Promise<T | undefined> {
  try {
    starting ??= start($)
    const guard = await starting
    return guard && (await use(guard))
  } catch (error) {
    resetGuard()
    return void tellOfTrap($, error)
  }
}

export const judgeBlindly = (tool: string, input: string, isReadOnly: boolean): Verdict | undefined =>
  blindVerdict(tool, input, isReadOnly, options)

async function fetchFile($: EngineInterface, wanted: Wanted): Promise<File> {
  if (wanted.aspect === 'real-path') return { wanted, text: await realPath($, wanted.path) }
  if (wanted.aspect === 'names') return { wanted, text: await namesIn($, wanted.path) }
  // A ranged read refuses a pipe or a device, where a whole one would hang.
  return { wanted, text: await $.fs.read(wanted.path, { length: wanted.length }).catch(() => undefined) }
}

/** The verdict on a call, or nothing if it changes nothing on GitHub. */
export async function judge(
  $: EngineInterface,
  tool: string,
  input: string,
  isReadOnly = false,
): Promise<Verdict | undefined> {
  const answer = await withGuard($, async guard => {
    const known = profileOf(guard)
    if (isShell(tool) && !isFresh(known)) await detached(() => refresh($, known))
    for (const files: File[] = []; ; ) {
      const answer = guard.judgeCall(tool, input, files, isReadOnly)
      if (answer.tag !== 'needs') return answer
      files.push(...(await Promise.all(answer.val.map(wanted => fetchFile($, wanted)))))
    }
  })
  if (!answer) return judgeBlindly(tool, input, isReadOnly)
  return answer.tag === 'writes' ? answer.val : undefined
}

/** Loads the guard, unless that is done, and answers with it if it can be used. */
export function loadGuard($: EngineInterface): Promise<Guard | undefined> {
  return withGuard($, guard => guard)
}
