import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { history, historyFiles, historyFolder, seedSmallFiles } from '../../harness/history.ts'
import { open, permissive, run, slash } from './support.ts'

const SESSION = '11111111-2222-4333-8444-555555555555'

test('a title outlives its transcript, and the list opens a conversation with its resume line', async t => {
  const box = permissive()
  await run(box, ['echo first', 'exit 3'], { args: ['--session-id', SESSION, '--name', 'Mend the build'] })
  await run(box, ['echo second'])
  // As 0.1 would have left it: with a transcript, and no title of ours.
  fs.rmSync(path.join(historyFolder(box), `conversations/${history(box).at(-1).session}.json`))
  assert.match(
    await slash(box, 'sessions'),
    /app +go\n.*commands 1 · failed 0\n11111111 +app +Mend the build\n.*failed 1/,
  )
  fs.rmSync(path.join(box.config, 'projects'), { recursive: true })
  const terminal = await open(t, box, [], { columns: 160, rows: 40, isFullscreen: true })
  await terminal.enter('/command-log sessions')
  await terminal.sees(/go +app +1 +now.*\n.*Mend the build +app +2 ✗1 +now/)
  await terminal.press('Down')
  await terminal.press('Enter')
  await terminal.sees(/cd \/[\s\S]*--resume[\s\S]*── Mend the build · app.*\n.*✗ exit 3.*\n.*✓ echo first/)
  await terminal.press('b')
  await terminal.sees(/e: \[sessions\]/)
})

test('the mod makes an index, sees a deletion behind it, and leaves nothing of a cleared history', async t => {
  const box = permissive()
  seedSmallFiles(box, 35, SESSION)
  const terminal = await open(t, box, [], { columns: 80, rows: 24 })
  const stats = async total => {
    await terminal.enter('/command-log stats')
    await terminal.sees(/s: \[stats\]/)
    await terminal.press('w')
    await terminal.sees(new RegExp(`commands ${total} · failed`))
    await terminal.press('q')
    await terminal.sees(/f: failed/, false)
  }
  await stats(3500)
  fs.rmSync(historyFiles(box).sort()[0])
  await stats(3495)
  assert.notDeepEqual(fs.readdirSync(path.join(historyFolder(box), 'months')), [])
  await terminal.enter('/command-log clear')
  await terminal.sees(/Delete all history/)
  await terminal.press('3')
  await terminal.sees(/Deleted 699 history files/)
  // All that is left is the time of the clearing, which keeps an import from undoing it.
  assert.deepEqual(fs.readdirSync(historyFolder(box)), ['forgotten'])
})

test("an idle status line drops its count after another conversation's clear", async t => {
  const box = permissive()
  const [idle, other] = [await open(t, box, ['echo one', 'echo two']), await open(t, box)]
  await idle.enter('go')
  await idle.sees(/commands 2 · failed 0/)
  await other.enter('/command-log clear')
  await other.sees(/Delete all history/)
  await other.press('3')
  await idle.sees(/commands \d/, false)
})
