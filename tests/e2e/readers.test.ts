// Each file that the guard reads, as Windows saves it, as a pipe or a device, and at and past its limit.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { history } from '../../harness/history.ts'
import { withServers } from '../../harness/mcp.ts'
import { put } from '../../harness/sandbox.ts'
import { BINARY, permissive, run } from './support.ts'

const KIB = 1024
const CLOSE = 'gh issue close 1'
const CLOSED = /Close issue #1/
const NAMED = /#1 in sam\/kiln/
const TOO_LONG = /over the limit of 256 KiB/
const origin = host => `[remote "origin"]\n\turl = git@${host}:sam/kiln.git\n`
const runner = (file, command, text, more = {}) => ({ file, command, text, found: CLOSED, past: TOO_LONG, ...more })

/** `found` shows that the file was read, and `past` is what is said in its place over the `limit`, give or take `slack`. */
const READERS = [
  { file: '.git/config', command: CLOSE, text: origin('github.com'), found: NAMED, past: /do not show which/ },
  {
    file: '~/.ssh/config',
    beside: { '.git/config': origin('work') },
    command: CLOSE,
    text: 'Host work\n  HostName github.com\n',
    found: NAMED,
    past: /do not show which/,
    limit: 192 * KIB,
    slack: 12 * KIB,
  },
  {
    file: '.git/packed-refs',
    beside: { '.git/config': origin('github.com') },
    command: 'git push -f origin v1',
    text: `${'1'.repeat(40)} refs/tags/v1\n`,
    found: /tag v1/,
    past: /Force-push v1/,
    limit: 1024 * KIB,
  },
  runner('Makefile', 'make ship', `ship:\n\tgh issue \\\n\tclose 1\n`),
  runner('justfile', 'just ship', `ship:\n  ${CLOSE}\n`),
  runner('mise.toml', 'mise run ship', `[tasks.ship]\nrun = """\n${CLOSE}\n"""\n`),
  runner('package.json', 'npm run ship', `{\n"scripts": { "ship": "${CLOSE}" }\n}\n`, { comment: ' ' }),
  { file: '~/.bashrc', command: 'first', text: `first() {\n  ${CLOSE}\n}\n`, found: CLOSED },
  {
    file: '~/.claude/shell-snapshots/snapshot-bash-1.sh',
    command: 'second',
    text: `alias -- second='${CLOSE}'\n`,
    found: CLOSED,
    limit: 4096 * KIB,
  },
]
const SAVED = {
  CRLF: text => text.replaceAll('\n', '\r\n'),
  'a BOM': text => `\ufeff${text}`,
  'CRLF and a BOM': text => `\ufeff${text.replaceAll('\n', '\r\n')}`,
}
const SPECIAL = {
  'a pipe': file => execFileSync('mkfifo', [file]),
  'a device': file => fs.symlinkSync('/dev/zero', file),
}
const GUARDS = {
  'the mod': () => [permissive(), {}],
  'the settings hook': () => [permissive({}, JSON.parse(execFileSync(BINARY, ['settings']))), { plugin: null }],
}

const padding = (bytes, comment = '#') => `${comment.repeat(63)}\n`.repeat(bytes / 64)

/** Has `make` put each reader's file in place, and gives each reader with what the model was told of its command. */
async function refusals(newGuard, make) {
  const [box, launch] = newGuard()
  const steps = READERS.map((reader, n) => {
    const at = name => (name.startsWith('~') ? box.home + name.slice(1) : path.join(box.work, `${n}`, name))
    for (const [name, text] of Object.entries({ README: '', ...reader.beside })) put(at(name), text)
    fs.mkdirSync(path.dirname(at(reader.file)), { recursive: true })
    make(at(reader.file), { limit: 256 * KIB, ...reader })
    // The last write has every command refused, so that no real program meets these files.
    return `cd ${n}; ${reader.command}; gh label create last -R a/b`
  })
  const { told } = await run(box, steps, launch)
  assert.deepEqual(
    history(box).map(one => one.writes.at(-1).operation),
    steps.map(() => 'label create'),
  )
  return READERS.map((reader, n) => [reader, told[n].text])
}

for (const [name, newGuard] of Object.entries(GUARDS)) {
  test(`${name} reads each file the same with CRLF, a BOM or both`, async () => {
    const saidWith = async save => refusals(newGuard, (file, { text }) => put(file, save(text)))
    const plain = await saidWith(text => text)
    for (const [{ file, found }, said] of plain) assert.match(said, found, `${file}: ${said}`)
    for (const [how, save] of Object.entries(SAVED)) assert.deepEqual(await saidWith(save), plain, how)
  })

  test(`${name} takes a pipe or a device for a missing file`, async () => {
    const missing = await refusals(newGuard, () => {})
    for (const [what, make] of Object.entries(SPECIAL)) assert.deepEqual(await refusals(newGuard, make), missing, what)
  })

  test(`${name} reads each file up to its limit, and answers past it`, async () => {
    const padded = isPast =>
      refusals(newGuard, (file, { text, limit, slack = 128, comment }) =>
        put(file, padding(limit + (isPast ? slack : -slack), comment) + text),
      )
    for (const [{ file, found }, said] of await padded(false)) assert.match(said, found, `${file}: ${said}`)
    for (const [{ file, found, past }, said] of await padded(true)) {
      assert.doesNotMatch(said, found, `${file}: ${said}`)
      if (past) assert.match(said, past, `${file}: ${said}`)
    }
  })

  test(`${name} reads a tool's arguments up to their limits, and answers past them`, async () => {
    const [box, launch] = newGuard()
    const secrets = bytes => 'password=a token: b '.repeat(bytes / 20)
    const rows = [
      [{ body: secrets(255 * KIB) }, /#7 in acme\/app/],
      [{ body: secrets(4000 * KIB) }, TOO_LONG],
      [{ labels: Array(19_000).fill(1) }, /#7 in acme\/app/],
      [{ labels: Array(20_000).fill(1) }, TOO_LONG],
    ]
    const where = { owner: 'acme', repo: 'app', issue_number: 7, body: 'hello' }
    const steps = rows.map(([input]) => ({ tool: 'mcp__github__add_issue_comment', input: { ...where, ...input } }))
    const { told } = await run(box, steps, { ...launch, args: withServers(box, ['github']) })
    for (const [n, [, expected]] of rows.entries()) assert.match(told[n].text, expected)
    assert.equal(history(box).length, rows.length)
  })
}

test("the binary reads a transcript and a tool's arguments however they were saved, and refuses what is no file", async () => {
  const box = permissive()
  await run(box, ['echo one', 'exit 3'], { plugin: null })
  const projects = path.join(box.config, 'projects')
  const written = fs.readdirSync(projects, { recursive: true }).find(name => name.endsWith('.jsonl'))
  const transcript = fs.readFileSync(path.join(projects, written), 'utf8')
  const cli = (home, args, input) => spawnSync(BINARY, args, { env: { HOME: home }, input, encoding: 'utf8' })
  const imported = make => {
    const other = permissive()
    make(path.join(other.work, 'a.jsonl'))
    const { status, stdout, stderr } = cli(other.home, ['import', path.join(other.work, 'a.jsonl')])
    return { status, said: stdout + stderr, records: history(other) }
  }
  const { records } = imported(file => put(file, transcript))
  assert.equal(records.length, 2)
  for (const [how, save] of Object.entries(SAVED)) {
    assert.deepEqual(imported(file => put(file, save(transcript))).records, records, how)
    const input = save('{\n"owner": "acme", "repo": "app", "pullNumber": 7\n}\n')
    assert.match(cli(box.home, ['check', '--tool', 'mcp__github__merge_pull_request'], input).stdout, /#7 in acme/, how)
  }
  for (const [what, make] of Object.entries(SPECIAL)) assert.equal(imported(make).status, 2, what)
  const past = imported(file => put(file, `{"a":"${'a'.repeat(16 * KIB * KIB)}"}\n${transcript}`))
  assert.deepEqual(past.records, records)
  assert.match(past.said, /16 MiB/)
})
