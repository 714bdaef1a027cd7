// The time of a verdict on each script of a repository, in the host. No script is run.
import fs from 'node:fs'
import path from 'node:path'
import { PLUGIN, put, sandbox } from '../harness/sandbox.ts'
import { MODS, measure, report } from './measure.ts'

type Timed = { asked: boolean; ms: number }

/** The plugins take turns at this many scripts, so that a change in the machine's load falls on both. */
const BATCH = 40

const times = (count: number, line: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('')

/** Writes 40 tools of growing length, a suite for each, and a library. One tool in four reads GitHub, and one in ten writes. */
function generate(folder: string): void {
  const start = '#!/bin/bash\nset -euo pipefail\nHERE="$(cd "$(dirname "$0")" && pwd)"\n. "$HERE/lib.sh"\n'
  const check = 'check() {\n  if [ "$1" = "$2" ]; then PASSED=$((PASSED + 1)); else echo "not $2" >&2; fi\n}\n'
  put(path.join(folder, 'lib.sh'), check + times(30, n => `note${n}() { printf '%s\\n' "$*" >&2; }`))
  for (let size = 1; size <= 40; size++) {
    const rule = (n: number): string =>
      `found=$(grep -c "rule${n}" "$1" || true)\nif [ "$found" -gt 0 ]; then echo "rule ${n}: $found in $1"; fi`
    const read = size % 4 === 0 ? 'gh pr view "$2" --json title\n' : ''
    const write = size % 10 === 0 ? 'gh pr comment "$2" --body checked\n' : ''
    put(path.join(folder, `tool${size}.sh`), start + times(size * 5, rule) + read + write)
    const test = (n: number): string => `out=$(bash "$HERE/tool${size}.sh" case${n}.txt 7)\ncheck "$out" "rule ${n}"`
    put(path.join(folder, `tool${size}.test.sh`), start + times(size * 2, test))
  }
}

export async function scripts(other: string | undefined, given: string | undefined): Promise<void> {
  const box = sandbox()
  const folder = given ?? path.join(box.root, 'scripts')
  if (!given) generate(folder)
  const names = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter(name => name.endsWith('.sh') && !name.includes('node_modules'))
    // A linked folder would count its scripts twice.
    .filter(name => fs.realpathSync(path.join(folder, name)) === path.join(fs.realpathSync(folder), name))
    .sort()
  if (names.length === 0) throw new Error(`there is no .sh file in ${folder}`)
  const plugins = Object.entries({ 'command-log': PLUGIN, ...(other && { 'the other plugin': other }) })
  const timers = plugins.map(([name, plugin], at) => {
    const mod = path.join(box.root, `timer${at}`)
    fs.cpSync(path.join(MODS, 'timer'), mod, { recursive: true })
    fs.cpSync(path.join(plugin, 'core'), path.join(mod, 'core'), { recursive: true })
    return { name, mod, results: [] as Timed[] }
  })
  for (let at = 0; at < names.length; at += BATCH) {
    const job = { folder, scripts: names.slice(at, at + BATCH) }
    for (const { mod, results } of timers) results.push(...(await measure<Timed[]>(box, [mod], job)))
  }
  for (const { name, results } of timers) {
    const sorted = results.map(result => result.ms).sort((a, b) => a - b)
    const at = (share: number): string => `${sorted[Math.ceil(sorted.length * share) - 1]?.toFixed(0)} ms`
    report(
      `${names.length} scripts: ${name}`,
      `median ${at(0.5)}, 90th percentile ${at(0.9)}, 99th ${at(0.99)}, worst ${at(1)}; ${results.filter(result => result.asked).length} asked about`,
    )
  }
}
