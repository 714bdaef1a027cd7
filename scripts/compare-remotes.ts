// npm run compare-remotes [-- COUNT [SEED]]: sets the repository that the guard names against the one that the pinned gh
// really uses, in generated set-ups. gh talks to a mock on a socket, with a dummy token.
import { execFile } from 'node:child_process'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { goOffline, put, ROOT, sandbox } from '../harness/sandbox.ts'
import { pinnedGh } from './gh.ts'
import { generate, type Setup } from './remote-setups.ts'
import { run } from './shell.ts'

const BINARY = path.join(process.env.CARGO_TARGET_DIR ?? path.join(ROOT, 'target'), 'debug/command-log')
/** ssh finds the home folder without `HOME`, so it is pointed at the set-up's. It may only print its settings. */
const SSH = `#!/bin/sh
[ "$1" = -G ] || exit 1
[ -f "$HOME/.ssh/config" ] && config="$HOME/.ssh/config"
PATH=/usr/bin:/bin exec ssh -F "\${config:-none}" "$@"
`

const [count = 600, seed = 1] = process.argv.slice(2).map(Number)
const gh = pinnedGh()
if (!process.env.COMMAND_LOG_OFFLINE) run(['cargo', 'build', '--locked', '--quiet'])
goOffline()

const box = sandbox()
const socket = path.join(box.root, 'api')
fs.rmSync(path.join(box.bin, 'gh'))
fs.symlinkSync(gh, path.join(box.bin, 'gh'))
put(path.join(box.bin, 'ssh'), SSH)

/** `HOST/OWNER/REPO` of the last request that named a repository. */
let reached: string | undefined
const server = http.createServer(async (request, response) => {
  let body = ''
  for await (const chunk of request) body += chunk
  const {
    owner,
    repo,
    name = repo,
  } = request.url?.endsWith('/graphql') ? (JSON.parse(body).variables ?? {}) : ({} as never)
  const repository = request.url?.match(/\/repos\/([^/]+\/[^/?]+)/)?.[1] ?? (owner && `${owner}/${name}`)
  if (repository) reached = `${request.headers.host?.replace(/^api\./, '')}/${repository}`
  response.writeHead(404, { 'content-type': 'application/json' }).end('{"message":"Not Found"}')
})
server.listen(socket)

function printed([program = '', ...args]: string[], { folder, variables }: Setup, home: string): Promise<string> {
  const env = { PATH: `${box.bin}:/usr/local/bin:/usr/bin:/bin`, HOME: home, GH_TELEMETRY: '0', ...variables }
  return new Promise(resolve => {
    execFile(program, args, { cwd: folder, env, timeout: 20_000 }, (_, stdout) => resolve(stdout)).stdin?.end()
  })
}

/** `HOST/OWNER/REPO` as the sentence of the last write has it, if all of it is known. */
function named(check: string): string | undefined {
  const { repository, summary } = JSON.parse(check).writes.at(-1)
  if (!repository || summary.includes(`…/${repository}`)) return undefined
  const before = summary.slice(0, summary.indexOf(repository)).split(' ').at(-1)
  return `${before || 'github.com/'}${repository}`
}

const tally = { right: 0, wrong: 0, 'not named': 0, 'gh sent nothing': 0 }
const reasons = new Map<string, number>()
for (let number = 0; number < count; number++) {
  const home = path.join(box.root, String(number))
  put(path.join(home, '.config/gh/config.yml'), `version: "1"\nhttp_unix_socket: ${socket}\n`)
  const setup = generate(home, seed * 1_000_000 + number)
  // The guard sees the folder as it is before the command runs.
  const check = await printed([BINARY, 'check', '--json', setup.command], setup, home)
  reached = undefined
  await printed(['bash', '-c', setup.command], setup, home)
  const ours = named(check)
  const result = !reached ? 'gh sent nothing' : !ours ? 'not named' : ours === reached ? 'right' : 'wrong'
  tally[result]++
  if (result === 'wrong') console.log(`${number}: gh used ${reached}, not ${ours}: ${JSON.stringify(setup)}`)
  if (result === 'not named') {
    const why = check.match(/repository[^(]* \(((?:its|the) [^)]*)\)/)?.[1] ?? 'no reason given'
    reasons.set(why, (reasons.get(why) ?? 0) + 1)
  }
  fs.rmSync(home, { recursive: true })
}
server.close()
for (const [result, times] of Object.entries(tally)) console.log(`${times}\t${result}`)
for (const [why, times] of reasons) console.log(`${times}\tnot named: ${why}`)
process.exit(tally.wrong === 0 && tally.right > 0 ? 0 : 1)
