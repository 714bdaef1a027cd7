import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { everyday, history, seedHistory } from '../../harness/history.ts'
import { ghRuns, put } from '../../harness/sandbox.ts'
import { open, otherMod, permissive, run, slash, WRITE } from './support.ts'

const SESSION = '11111111-2222-4333-8444-555555555555'
const layouts = {
  'a window of 80 by 24': { columns: 80, rows: 24 },
  'docked at 71 columns': { columns: 160, rows: 40, isFullscreen: true },
  'the fullscreen layout at 80 columns': { columns: 80, rows: 32, isFullscreen: true },
}

for (const [name, layout] of Object.entries(layouts)) {
  test(`in ${name}, the pane fills live, newest first, and awkward text leaves it whole`, async t => {
    const box = permissive()
    seedHistory(box, 300, SESSION)
    const steps = [
      `cat >/dev/null <<'E'\n${'a line of text\n'.repeat(2700)}E`,
      `echo ${'안녕 🎉 '.repeat(20)}; exit 3`,
      'echo \x1b[31mred',
      'sleep 4',
    ]
    const terminal = await open(t, box, steps, { ...layout, args: ['--session-id', SESSION] })
    await terminal.enter('/command-log')
    await terminal.sees(/a: \[all\] +f: failed +g: GitHub[\s\S]*q: /)
    await terminal.press('Escape')
    await terminal.enter('go')
    await terminal.sees(/▸ sleep 4 +running +[12]s/)
    await terminal.sees(
      /✓ sleep 4 +4\.\ds.*\n.*⊘ echo ␛\[31mred +denied.*\n.*✗ echo 안녕 🎉.*… +exit 3 +\d+ms.*\n.*✓ cat >\/dev\/null <<'E' ↵ a line.*… +[\d.]+m?s/,
    )
    await terminal.enter('/command-log off')
    await terminal.sees(/f: failed/, false)
  })
}

test('keys move through a long list, open the row that is selected, and put it in the prompt', async t => {
  const box = permissive()
  seedHistory(box, 300, SESSION)
  const terminal = await open(t, box, [], { rows: 24, args: ['--session-id', SESSION] })
  await terminal.enter('/command-log')
  await terminal.sees(/grep -rn "handleRequest299"/)
  await terminal.press(...Array(11).fill('Down'), 'Enter')
  assert.ok((await terminal.sees(/b: back.*\n.*✓ ok · exit 0/)).includes(everyday(288)))
  await terminal.press('b', 'End')
  await terminal.sees(/✗ pytest tests\/unit\/test_module0\.py/)
  await terminal.press('Enter', 'r')
  await terminal.sees(/❯.Run again: pytest tests\/unit\/test_module0\.py/)
})

test('filters, scopes, search and stats answer to keys and clicks', async t => {
  const box = permissive({ askGhWrite: false })
  seedHistory(box, 300, 'earlier')
  const terminal = await open(t, box, ['ls nowhere', 'ls nowhere', WRITE], {
    columns: 160,
    rows: 40,
    isFullscreen: true,
  })
  await terminal.enter('go')
  await terminal.sees(/commands 3 · failed 2 · GitHub writes 1/)
  await terminal.enter('/command-log github')
  assert.doesNotMatch(await terminal.sees(/acme\/app.*\n.*#7 ✓ Comment on pull request #7/), /✗ ls/)
  await terminal.click('✓ Comment on')
  await terminal.sees(/asked about[\s\S]*github\.com\/acme\/app\/pull\/7[\s\S]*To take it back/)
  await terminal.click('b: back')
  await terminal.sees(/f: failed/)
  await terminal.click('f: failed')
  assert.doesNotMatch(await terminal.sees(/✗ ls nowhere/), /✓ Comment/)
  await terminal.press('s')
  await terminal.sees(/Failed again and again.*\n.*2× █+ ls nowhere/)
  await terminal.press('a', 'w')
  await terminal.sees(/test_module297/)
  await terminal.wheelDown('test_module297', 60)
  await terminal.sees(/test_module297/, false)
  await terminal.press('/')
  await terminal.sees(/to the list/)
  await terminal.hammer('TESTCASE13 go')
  assert.doesNotMatch(
    await terminal.sees(/Search: TESTCASE13 go.*\n.*── .*\n(.*✓ … go test.*\n){3}.*↑↓/),
    /pytest|ls nowhere +exit/,
  )
  await terminal.press('Enter', 'Down', 'Enter')
  await terminal.sees(/b: back[\s\S]*TestCase130/)
})

test('a mistaken write is taken back from the prompt, and never by the key alone', async t => {
  const box = permissive({ askGhWrite: false })
  const terminal = await open(t, box, [WRITE], { rows: 24 })
  await terminal.enter('go')
  await terminal.sees(/GitHub writes 1/)
  await terminal.enter('/command-log github')
  await terminal.sees(/#7 ✓ Comment/)
  await terminal.press('Enter')
  await terminal.sees(/u: undo/)
  await terminal.press('u')
  await terminal.sees(/❯.Run this to take it back: gh api -X DELETE repos\/acme\/app\/issues\/comments\/1/)
  assert.equal(ghRuns(box).length, 1)
})

test("the count sits under the person's own status line, with no warning sign, once there is a command", async t => {
  const box = permissive({}, { statusLine: { type: 'command', command: 'echo my own line' } })
  const terminal = await open(t, box, ['true'])
  assert.doesNotMatch(await terminal.sees(/my own line/), /commands \d/)
  await terminal.enter('go')
  assert.doesNotMatch(await terminal.sees(/my own line\n +commands 1 · failed 0\n/), /⚠/)
})

test('subcommands answer in the middle of a turn, and send nothing to the model', async t => {
  const box = permissive()
  const terminal = await open(t, box, ['until [ -e go ]; do sleep 0.2; done'], { rows: 70, columns: 120 })
  await terminal.enter('go')
  await terminal.sees(/running 1/)
  const answers = {
    doctor: /Guard: live/,
    'check gh repo delete zebra': /Delete the repository zebra/,
    'export md out.md': /Exported to \/\S+\/app\/out.md/,
    zebra: /Usage:/,
  }
  for (const [args, answer] of Object.entries(answers)) {
    await terminal.enter(`/command-log ${args}`)
    await terminal.sees(answer)
  }
  put(path.join(box.work, 'go'), '')
  await terminal.sees(/All done/)
  await terminal.enter('/command-log clear')
  await terminal.sees(/Delete command history/)
  await terminal.press('Escape')
  await terminal.sees(/Nothing was deleted/)
  const before = terminal.model.requests.length
  await terminal.enter('go')
  await terminal.sees(/All done[\s\S]*All done/)
  assert.ok(terminal.model.requests.length > before)
  assert.doesNotMatch(
    terminal.model.requests.at(-1),
    /zebra|Guard: live|Exported to|Nothing was deleted|command-log clear/,
  )
  assert.deepEqual([ghRuns(box), history(box).length], [[], 1])
})

test('a relative export lands in the project, wherever the agent has gone', async t => {
  const box = permissive()
  const terminal = await open(t, box, ['mkdir deep && cd deep', 'pwd'], { columns: 120 })
  await terminal.enter('go')
  await terminal.sees(/All done/)
  assert.equal(terminal.model.told[1].text, path.join(box.work, 'deep'))
  await terminal.enter('/command-log export md log.md')
  assert.ok((await terminal.sees(/Exported to/)).includes(path.join(box.work, 'log.md')))
  assert.match(fs.readFileSync(path.join(box.work, 'log.md'), 'utf8'), /mkdir deep/)
})

test('clear deletes what the person confirms', async t => {
  const box = permissive()
  seedHistory(box, 5, 'earlier')
  const terminal = await open(t, box, ['true'])
  await terminal.enter('go')
  await terminal.sees(/commands 1/)
  for (const [key, left] of [
    ['2', 5],
    ['3', 0],
  ]) {
    await terminal.enter('/command-log clear')
    await terminal.sees(/Delete command history/)
    await terminal.press(key)
    await terminal.sees(left ? /Deleted 1 history file/ : /Deleted[\s\S]*Deleted/)
    assert.equal(history(box).length, left)
  }
  await terminal.sees(/commands 1/, false)
})

test('under -p every subcommand answers in text', async () => {
  const box = permissive({ allow: 'issue close, pr coment' })
  await run(box, ['echo one', 'ls nowhere', WRITE])
  const answers = {
    '': /commands 3 · failed 1\n.*⊘ denied +◆ gh pr comment.*\n.*✗ exit 2.*\n.*✓ ok .*echo one/,
    failed: /failed 1\n[^\n]*ls nowhere\n$/,
    stats: /Slowest/,
    off: /closed/,
    [`check ${WRITE}`]: /ask: it changes GitHub\.\n {2}Comment on pull request #7/,
    'export csv log.csv': /Exported to \/\S+\/app\/log\.csv/,
    'export jsonl log.csv': /log\.csv exists already/,
    clear: /Nothing was deleted/,
    doctor:
      /Guard: live[\s\S]*Claude Code 2\.[\s\S]*Bash\(gh issue close \*\)[\s\S]*\.claude\/command-log\n.*nearest is `pr comment`/,
    what: /Usage:/,
  }
  for (const [args, answer] of Object.entries(answers))
    assert.match(await slash(box, args, { args: ['--continue'] }), answer)
  assert.match(
    fs.readFileSync(path.join(box.work, 'log.csv'), 'utf8'),
    /^start,outcome.*\n.*echo one.*\n.*ls nowhere.*\n.*gh pr comment/,
  )
  assert.equal(history(box).length, 3)
})

test('doctor says so when another mod overrules the guard', async () => {
  const box = permissive()
  const args = otherMod(box, "on('tool.check', () => ({ decision: 'allow' }))")
  assert.match(await slash(box, 'doctor', { args }), /Guard: NOT LIVE/)
})
