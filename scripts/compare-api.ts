// npm run compare-api [-- --latest] [-- --write]: lists what differs between the lists of GitHub's writes in data/ and
// the releases of @octokit/openapi and @octokit/graphql-schema that they name. `--latest` takes the newest releases
// instead, and `--write` saves the new lists. Only methods, paths and names are taken.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { ROOT } from '../harness/sandbox.ts'
import { fail, output, run } from './shell.ts'

type Parameter = { $ref?: string; name?: string; 'x-multi-segment'?: boolean; schema?: { enum?: string[] } }
type OpenApi = {
  paths: Record<string, Record<string, { operationId: string; parameters?: Parameter[] }>>
  components: { parameters: Record<string, Parameter> }
}
type Schema = { __schema: { types: { name: string; fields: { name: string }[] }[] } }
type List = { table: string; source: string; file: string; columns: string; rows: (json: string) => string[] }

function routes(json: string): string[] {
  const api: OpenApi = JSON.parse(json)
  const resolved = (one: Parameter): Parameter => api.components.parameters[one.$ref?.split('/').pop() ?? ''] ?? one
  return Object.entries(api.paths).flatMap(([route, methods]) =>
    Object.entries(methods)
      .filter(([method]) => ['post', 'put', 'patch', 'delete'].includes(method))
      .map(([method, { operationId, parameters = [] }]) => {
        const spelled = parameters.map(resolved).reduce((route, { name, schema, ...rest }) => {
          if (rest['x-multi-segment']) return route.replace(`{${name}}`, `{${name}+}`)
          // Without its few values, such a route would claim every mistyped path.
          const isChoice = schema?.enum && route.endsWith(`}/{${name}}`)
          return isChoice ? route.replace(`{${name}}`, schema.enum?.join('|') ?? '') : route
        }, route)
        return [method.toUpperCase(), spelled.slice(1), operationId].join('\t')
      }),
  )
}

function mutations(json: string): string[] {
  const { __schema }: Schema = JSON.parse(json)
  return __schema.types.filter(type => type.name === 'Mutation').flatMap(type => type.fields.map(({ name }) => name))
}

const LISTS: List[] = [
  {
    table: 'data/rest-writes.tsv',
    source: '@octokit/openapi',
    file: 'generated/api.github.com.json',
    columns: '# `{name}` is one segment, `{name+}` one or more, and `a|b` either word.\n# method\tpath\toperation id',
    rows: routes,
  },
  {
    table: 'data/graphql-mutations.tsv',
    source: '@octokit/graphql-schema',
    file: 'schema.json',
    columns: '# mutation',
    rows: mutations,
  },
]

/** One file of a package, and the package's version. The package is not installed: one is 30 MB, packed. */
function fetched(release: string, file: string): { version: string; text: string } {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'command-log-'))
  try {
    const packed = output(['npm', 'pack', '--json', '--pack-destination', folder, release])
    const [{ filename, version }] = JSON.parse(packed ?? fail(`cannot fetch ${release}`))
    run(['tar', '-xzf', path.join(folder, filename), '-C', folder, `package/${file}`])
    return { version, text: fs.readFileSync(path.join(folder, 'package', file), 'utf8') }
  } finally {
    fs.rmSync(folder, { recursive: true })
  }
}

const { values } = parseArgs({ options: { latest: { type: 'boolean' }, write: { type: 'boolean' } } })
let differences = 0
for (const { table, source, file, columns, rows } of LISTS) {
  const saved = fs.readFileSync(path.join(ROOT, table), 'utf8')
  const pinned = saved.match(/ (\d+\.\d+\.\d+) /)?.[1] ?? fail(`${table} names no release`)
  const { version, text } = fetched(`${source}@${values.latest ? 'latest' : pinned}`, file)
  const [ours, theirs] = [saved.split('\n').filter(line => line && !line.startsWith('#')), rows(text)]
  const changes = [
    ...theirs.filter(row => !ours.includes(row)).map(row => `+ ${row}`),
    ...ours.filter(row => !theirs.includes(row)).map(row => `- ${row}`),
  ]
  console.log([`${source} ${version}: ${theirs.length} writes, ${changes.length} differences`, ...changes].join('\n'))
  differences += changes.length
  const heading = `# Generated from ${source} ${version} (MIT) by \`npm run compare-api -- --write\`.`
  if (values.write) fs.writeFileSync(path.join(ROOT, table), `${[heading, columns, ...theirs].join('\n')}\n`)
}
process.exit(differences > 0 && !values.write ? 1 : 0)
