// Fetches what the guard wants to see of the person's shell, and notices when any of it has changed.
import type { EngineInterface } from 'claude-code'
import type { Root } from '../core/command-log.js'
import type { Found, Lookup } from '../core/interfaces/command-log-core-guard.js'

/** Once the host has made its snapshot, the files are checked after a command, and at most this often. */
const RECHECK_MS = 2000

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
  /** When the first command started. It is set once that command has ended, and so has made the snapshot. */
  firstRun?: number
  checked: number
  /** The work in hand. One reading goes on at a time. */
  busy: Promise<void>
  isBusy: boolean
}

export const newProfile = (guard: Root['guard']): Profile => ({
  guard,
  checked: 0,
  busy: Promise.resolve(),
  isBusy: false,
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
}

async function hasChanged($: EngineInterface, { seen, firstRun }: Profile): Promise<boolean> {
  if (!seen) return true
  // The snapshot that is ours is there by now, so a new one is another conversation's.
  const watched = seen.filter(([lookup]) => firstRun === undefined || lookup.tag === 'file')
  return (await Promise.all(watched.map(async ([lookup, found]) => isSame(found, await find($, lookup))))).includes(
    false,
  )
}

/** Reads the person's shell, unless the last reading still holds. Calls that come together share one reading. */
export function refresh($: EngineInterface, profile: Profile): Promise<void> {
  if (profile.isBusy) return profile.busy
  profile.isBusy = true
  profile.checked = Date.now()
  profile.busy = hasChanged($, profile)
    .then(isStale => (isStale ? read($, profile) : undefined))
    .finally(() => {
      profile.isBusy = false
    })
  return profile.busy
}

/** Until a command has run, a change to a start-up file would still count. From then on a call reads nothing. */
export const isSettled = (profile: Profile): boolean => profile.firstRun !== undefined && profile.seen !== undefined

/** Whether there is anything to do after a command. */
export const isDue = (profile: Profile): boolean => !isSettled(profile) || Date.now() - profile.checked >= RECHECK_MS

/** Takes up the snapshot that the first command has made. */
export async function afterCommand($: EngineInterface, profile: Profile, started: number): Promise<void> {
  if (profile.firstRun === undefined) {
    await profile.busy
    Object.assign(profile, { firstRun: started, seen: undefined })
  }
  await refresh($, profile)
}
