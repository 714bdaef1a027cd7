// npm run compare-gh [-- PATH]: lists what differs between the tables in data/ and an installed gh.
// With `--pinned` in place of a path, it fetches the release that the tables describe from conda-forge.
import fs from 'node:fs'
import path from 'node:path'
import { ROOT, sandbox } from '../harness/sandbox.ts'
import { pinnedGh } from './gh.ts'
import { fail, output } from './shell.ts'

type Facts = { aliases: string[]; valued: string[]; switches: string[] }

const read = (name: string): string => fs.readFileSync(path.join(ROOT, name), 'utf8')
const rows = (name: string): string[][] =>
  read(`data/${name}.tsv`)
    .split('\n')
    .filter(line => line && !line.startsWith('#'))
    .map(line => line.split('\t'))
const items = (list: string | undefined, separator: string): string[] =>
  (list ?? '')
    .split(separator)
    .map(item => item.trim())
    .filter(Boolean)

const given = process.argv[2] ?? 'gh'
const gh = given === '--pinned' ? pinnedGh() : given
// An empty home keeps the person's aliases, extensions and login out of it.
const { home } = sandbox()
const env = {
  HOME: home,
  GH_CONFIG_DIR: home,
  XDG_DATA_HOME: home,
  XDG_STATE_HOME: home,
  GH_TELEMETRY: '0',
  GH_NO_UPDATE_NOTIFIER: '1',
  NO_COLOR: '1',
}

/** The lines of the sections of a help page whose headings match. */
function sections(help: string, heading: RegExp): string[] {
  return help
    .split(/\n(?=[A-Z][A-Z ]+\n)/)
    .flatMap(part => (heading.test(part.split('\n')[0] ?? '') ? part.split('\n').slice(1) : []))
}

function describe(name: string, found: Map<string, Facts>): void {
  const help = output([gh, 'help', ...items(name, ' ')], env) ?? fail(`\`${gh} help ${name}\` failed`)
  const children = sections(help, /^(?!ALIAS|EXTENSION).*COMMANDS$/).flatMap(
    line => line.match(/^ {2}([\w-]+):/)?.[1] ?? [],
  )
  for (const child of children) describe(`${name} ${child}`.trim(), found)
  const facts: Facts = {
    aliases: items(sections(help, /^ALIASES$/).join(), ',').map(alias => alias.slice(3)),
    valued: [],
    switches: [],
  }
  for (const line of sections(help, /FLAGS$/)) {
    const [, short, long, type] = line.match(/^ {2,6}(?:(-\w), )?(--[\w-]+)( \S+)?/) ?? []
    if (!long || long === '--help') continue
    // Where the help has another flag's name in place of a type, gh is asked: it refuses a valued flag that comes last.
    const isValued = type?.startsWith(' -')
      ? output([gh, ...name.split(' '), '--help', long], env) === undefined
      : type !== undefined
    facts[isValued ? 'valued' : 'switches'].push(short ? `${long}/${short}` : long)
  }
  if (children.length === 0 || table.has(name)) found.set(name, facts)
}

const table = new Map(
  rows('gh-commands').map(([name = '', aliases, kind]) => [name, { aliases: items(aliases, ','), kind }]),
)
const flags = new Map(
  rows('gh-flags').map(([name = '', valued, switches]) => [
    name,
    { valued: items(valued, ' '), switches: items(switches, ' ') },
  ]),
)
const found = new Map<string, Facts>()
describe('', found)
const differences: string[] = []
function compare(name: string, what: string, theirs: string[], ours: string[]): void {
  for (const item of theirs.filter(one => !ours.includes(one)))
    differences.push(`${name}: only gh has the ${what} ${item}`)
  for (const item of ours.filter(one => !theirs.includes(one)))
    differences.push(`${name}: only the table has the ${what} ${item}`)
}
for (const [name, facts] of found) {
  const row = table.get(name)
  if (!row) differences.push(`${name}: only gh has this command`)
  for (const alias of facts.aliases.filter(one => row && !row.aliases.includes(one)))
    differences.push(`${name}: only gh has the alias ${alias}`)
  if (!row || ['read', 'local', 'extension'].includes(row.kind ?? '')) continue
  compare(name, 'valued flag', facts.valued, flags.get(name)?.valued ?? [])
  compare(name, 'switch', facts.switches, flags.get(name)?.switches ?? [])
}
// A hidden command or a help topic is in no list, but has a help page of its own.
for (const [name, { kind }] of table) {
  if (found.has(name) || name.startsWith('__') || kind === 'extension') continue
  const help = output([gh, 'help', ...name.split(' ')], env) ?? ''
  if (name.includes(' ') ? !help.includes(`gh ${name}`) : help === '')
    differences.push(`${name}: only the table has this command`)
}
console.log(
  [
    ...differences,
    `${found.size} commands of ${output([gh, '--version'], env)?.split('\n')[0]}: ${differences.length} differences`,
  ].join('\n'),
)
process.exit(differences.length === 0 ? 0 : 1)
