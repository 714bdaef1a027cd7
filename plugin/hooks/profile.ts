// Fetches what the guard wants to see of the person's shell, and notices when any of it has changed.
import type { EngineInterface } from 'claude-code'
import type { Root } from '../core/command-log.js'
import type { Found, Lookup } from '../core/interfaces/command-log-core-guard.js'

/** The snapshot is large and is not meant to be edited. It is checked at most this often, unless a command names it. */
const RECHECK_MS = 2000
/** With no snapshot, every start-up file stands in for it. They are checked this often, unless a command names one. */
const RELOOK_MS = 250
const SNAPSHOTS = 'shell-snapshots'

async function find($: EngineInterface, lookup: Lookup): Promise<Found> {
  try {
    // A ranged read refuses a pipe or a device, where a whole one would hang.
    if (lookup.tag === 'file')
      return { tag: 'text', val: await $.fs.read(lookup.val.path, { length: lookup.val.length }) }
    const entries = await $.fs.list(lookup.val)
    return { tag: 'entries', val: entries.map(entry => ({ name: entry.name, modified: entry.mtimeMs })) }
  } catch {
    return { tag: 'nothing' }
  }
}

function isSame(one: Found, other: Found): boolean {
  if (one.tag === 'text' && other.tag === 'text') return one.val === other.val
  return JSON.stringify(one) === JSON.stringify(other)
}

/** The person's shell, as one instance of the guard has it. */
export type Profile = {
  guard: Root['guard']
  /** All that the last reading looked at. */
  seen?: [Lookup, Found][]
  /** The last part of each of those paths. */
  names: string[]
  hasSnapshot: boolean
  /** When the first command started. It is set once that command has ended, and so has made the snapshot. */
  firstRun?: number
  /** When all of it was last checked. */
  checked: number
  /** When all but the snapshots were. */
  looked: number
  /** Something may have written to a file since the last check began. */
  isSuspect: boolean
  /** The work in hand. One reading goes on at a time. */
  busy: Promise<void>
  pending: number
}

export const newProfile = (guard: Root['guard']): Profile => ({
  guard,
  names: [],
  hasSnapshot: false,
  checked: 0,
  looked: 0,
  isSuspect: false,
  busy: Promise.resolve(),
  pending: 0,
})

async function read($: EngineInterface, profile: Profile): Promise<void> {
  const { guard } = profile
  const seen: [Lookup, Found][] = []
  guard.beginProfile(profile.firstRun)
  for (let lookups = guard.profileLookups(); lookups.length > 0; lookups = guard.profileLookups()) {
    const fetching = lookups.map(lookup => ({ lookup, finding: find($, lookup) }))
    for (const { lookup, finding } of fetching) {
      const found = await finding
      guard.lookedUp(lookup, found)
      seen.push([lookup, found])
    }
  }
  profile.seen = seen
  profile.hasSnapshot = seen.some(([lookup, found]) => isOfSnapshots(lookup) && found.tag === 'text')
  profile.names = seen.map(([lookup]) => pathOf(lookup).split('/').pop() ?? '')
}

const pathOf = (lookup: Lookup): string => (lookup.tag === 'file' ? lookup.val.path : lookup.val)
const isOfSnapshots = (lookup: Lookup): boolean => pathOf(lookup).includes(SNAPSHOTS)

async function hasChanged($: EngineInterface, { seen, firstRun }: Profile, isWhole: boolean): Promise<boolean> {
  if (!seen) return true
  // Before the first command, the snapshots' times in their folder tell of a change. After it, the one that is ours is
  // there, so a new one is another conversation's.
  const sign = firstRun === undefined ? 'folder' : 'file'
  const watched = seen.filter(([lookup]) => !isOfSnapshots(lookup) || (isWhole && lookup.tag === sign))
  return (await Promise.all(watched.map(async ([lookup, found]) => isSame(found, await find($, lookup))))).includes(
    false,
  )
}

/** Until a command has run, a change to any start-up file would still count. */
const isSettled = (profile: Profile): boolean => profile.firstRun !== undefined && profile.seen !== undefined

/** Whether a command can be judged with no look at the files. */
export const isFresh = (profile: Profile): boolean =>
  isSettled(profile) && profile.pending === 0 && (!profile.isSuspect || Date.now() - profile.looked < RELOOK_MS)

/** Whether there is anything to do after a command. */
export const isDue = (profile: Profile): boolean => !isSettled(profile) || Date.now() - profile.checked >= RECHECK_MS

/** Any file may have been written, by `command` or in some other way. */
export function suspect(profile: Profile, command: string | undefined): void {
  profile.isSuspect = true
  if (command?.includes(SNAPSHOTS)) profile.checked = 0
  // Beside a snapshot, only the files that zsh reads for each command are looked at, and a change there counts at once.
  if (command === undefined || profile.hasSnapshot || profile.names.some(name => command.includes(name)))
    profile.looked = 0
}

/** Reads the person's shell, unless the last reading still holds. Calls that come together share one reading. */
export function refresh($: EngineInterface, profile: Profile): Promise<void> {
  if (profile.pending > 0 && !profile.isSuspect) return profile.busy
  const isWhole = isDue(profile)
  if (isWhole) profile.checked = Date.now()
  profile.isSuspect = false
  profile.looked = Date.now()
  profile.pending++
  profile.busy = profile.busy
    .then(() => hasChanged($, profile, isWhole))
    .then(isStale => (isStale ? read($, profile) : undefined))
    .finally(() => profile.pending--)
  return profile.busy
}

/** Takes up the snapshot that the first command has made. */
export async function afterCommand($: EngineInterface, profile: Profile, started: number): Promise<void> {
  if (profile.firstRun === undefined) {
    await profile.busy
    Object.assign(profile, { firstRun: started, seen: undefined })
  }
  await refresh($, profile)
}
