// Import, a command's output and forgetting, with transcripts that the real host has written.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { promisify } from 'node:util'
import { history, historyFolder } from '../../harness/history.ts'
import { withServers } from '../../harness/mcp.ts'
import { put } from '../../harness/sandbox.ts'
import { BINARY, open, permissive, run, stored, subagent, TOKEN, WRITE } from './support.ts'

const SESSION = '11111111-2222-4333-8444-555555555555'
const FAILS = `printf 'no %s\\n' rule ${TOKEN}; exit 2`

async function cli(box, ...args) {
  return (await promisify(execFile)(BINARY, args, { env: { HOME: box.home } })).stdout
}

/** The text of every file that we keep. */
function kept(box) {
  const files = fs.readdirSync(historyFolder(box), { recursive: true }).map(name => path.join(historyFolder(box), name))
  return files.map(file => (fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : '')).join('\n')
}

function transcriptOf(box) {
  const projects = path.join(box.config, 'projects')
  return path.join(projects, fs.readdirSync(projects)[0], `${SESSION}.jsonl`)
}

const background = command => ({ tool: 'Bash', input: { command, run_in_background: true } })

test('an import makes the records that the mod made, and adds none to those, after a resume and a fork', async () => {
  const box = permissive({ askGhWrite: false }, { permissions: { allow: ['Bash'], deny: ['Bash(rm:*)'] } })
  const merge = { tool: 'mcp__github__merge_pull_request', input: { owner: 'acme', repo: 'app', pullNumber: 7 } }
  const steps = [FAILS, 'grep x /dev/null', 'rm x', WRITE, merge, background('exit 4'), subagent('help'), 'sleep 1']
  const script = { help: ['echo helped; exit 9'] }
  await run(box, steps, { script, args: [...withServers(box, ['github']), '--session-id', SESSION] })
  await run(box, ['echo resumed'], { args: ['--resume', SESSION] })
  await run(box, ['echo forked'], { args: ['--resume', SESSION, '--fork-session'] })
  const facts = () =>
    history(box).map(({ id, session, agent, folder, command, outcome, exit, urls, writes }) => ({
      ...{ id, session, agent, folder, command, outcome, exit, urls },
      writes: writes?.map(write => [write.operation, write.result]),
    }))
  const logged = facts()
  assert.equal(logged.length, 10)
  assert.match(await cli(box, 'import'), /^Imported 0 commands.*\nAlready in the history: 10\.\n$/)
  fs.rmSync(historyFolder(box), { recursive: true })
  await cli(box, 'import')
  assert.deepEqual(facts(), logged)
  assert.ok(history(box).every(one => one.imported && one.run_ms === null))
  assert.ok(!kept(box).includes(TOKEN))
  assert.match(await cli(box, 'show', logged[0].id.slice(-7)), /^│ no rule\n│ no \*\*\*$/m)
  assert.match(await cli(box, 'show', logged.find(one => one.agent).id), /^│ helped$/m)
})

test('an import that the agent runs does not take its own call', async () => {
  const box = permissive()
  await run(box, ['echo before', `${BINARY} import`, 'echo after'])
  await cli(box, 'import')
  assert.deepEqual(
    history(box).map(one => one.imported),
    [undefined, undefined, undefined],
  )
})

test('show gives the true end of a long output, and of a background one', async () => {
  const box = permissive()
  await run(box, ['seq 1 40000', background('echo in the $((1+1))nd plane; exit 4'), 'sleep 1'])
  const [long, task] = history(box)
  assert.match(await cli(box, 'show', long.id), /^│ 40000$/m)
  assert.match(await cli(box, 'show', task.id), /^│ in the 2nd plane$/m)
})

test("the detail has an earlier session's output from deep in its transcript, or says that it is gone", async t => {
  const box = permissive()
  await run(box, [FAILS], { args: ['--session-id', SESSION] })
  const transcript = transcriptOf(box)
  fs.appendFileSync(transcript, `${JSON.stringify({ type: 'progress', data: 'é'.repeat(5000) })}\n`.repeat(3000))
  const terminal = await open(t, box)
  await terminal.enter('/command-log')
  await terminal.sees(/f: failed/)
  await terminal.press('w')
  await terminal.sees(/✗ printf/)
  await terminal.press('Enter')
  await terminal.sees(/│ no rule.*\n.*│ no \*\*\*/)
  assert.ok(!kept(box).includes('no rule'))
  fs.rmSync(transcript)
  await promisify(execFile)('mkfifo', [transcript])
  await terminal.press('b', 'Enter')
  await terminal.sees(/transcript of this conversation is gone/)
})

test('the key in the detail asks, and deletes a record that no import brings back', async t => {
  const box = permissive()
  const terminal = await open(t, box, ['echo public', 'echo private'], { columns: 80, rows: 24 })
  await terminal.enter('go')
  await stored(box, records => records[1]?.outcome === 'ok')
  await terminal.enter('/command-log')
  await terminal.sees(/✓ echo private/)
  await terminal.press('Enter')
  await terminal.sees(/│ private/)
  await terminal.press('d')
  await terminal.sees(/n: keep it.*\n.*Delete this record for good\?/)
  await terminal.press('Enter')
  await terminal.sees(/d: forget/)
  assert.equal(history(box).length, 2)
  await terminal.press('d', 'y')
  await terminal.sees(/commands 1 · failed 0/)
  await terminal.sees(/✓ echo private/, false)
  assert.match(await cli(box, 'import'), /you forgot them: 1\./)
  assert.ok(kept(box).includes('echo public') && !kept(box).includes('private'))
})

test('a running mod loses no record to forget, and writes none back', async () => {
  const box = permissive()
  const gate = path.join(box.work, 'gate')
  const steps = Array.from({ length: 60 }, (_, n) => `sleep 0.05; echo ${n % 2 ? 'private' : 'public'} ${n}`)
  let isOver = false
  const waits = `until [ -e gate ]; do sleep 0.05; done # private`
  const running = run(box, [...steps, waits, 'echo public last']).finally(() => (isOver = true))
  let deleted = 0
  while (!isOver) {
    const told = await cli(box, 'forget', '--text', 'private', '--yes')
    deleted += Number(told.match(/Deleted (\d+)/)?.[1] ?? 0)
    if (told.includes('until')) put(gate, '')
  }
  await running
  assert.ok(!kept(box).includes('private'))
  assert.deepEqual([history(box).filter(one => one.outcome === 'ok').length, deleted], [31, 31])
})

test('an import does not undo a clear, unless it is asked to', async t => {
  const box = permissive()
  const terminal = await open(t, box, ['echo private'])
  await terminal.enter('go')
  await stored(box, records => records[0]?.outcome === 'ok')
  await terminal.sees(/All done/)
  await terminal.enter('/command-log clear')
  await terminal.sees(/2\. /)
  await terminal.press('2')
  await stored(box, records => records.length === 0)
  assert.match(await cli(box, 'import'), /before a clear: 1\./)
  assert.match(await cli(box, 'import', '--cleared'), /^Imported 1 command /)
})
