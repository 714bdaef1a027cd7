import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { history, historyFolder } from '../../harness/history.ts'
import { ghRuns, put } from '../../harness/sandbox.ts'
import { assertOutcomes, BINARY, open, permissive, run, skill, slash, stored, TOKEN, WRITE } from './support.ts'

const withHook = (...flags) =>
  permissive({}, JSON.parse(execFileSync(BINARY, ['settings', ...flags], { encoding: 'utf8' })))

for (const version of [undefined, '2.1.294']) {
  test(`on ${version ?? 'the pinned host'}, the printed settings guard and record`, async () => {
    const box = withHook('--allow', 'pr create', '--deny', 'pr merge')
    const steps = [`echo ${TOKEN}; sleep 0.2`, 'exit 3', 'grep x /dev/null', WRITE, 'gh pr merge 7', 'gh pr create -f']
    const { told } = await run(box, steps, { plugin: null, version })
    assert.match(told[3].text, /Comment on pull request #7/)
    assert.match(told[4].text, /Denied by the rule `pr merge`/)
    assert.deepEqual(ghRuns(box), ['pr create -f'])
    const records = history(box)
    assertOutcomes(records, [
      ['echo ***; sleep 0.2', 'ok', 0],
      ['exit 3', 'failed', 3],
      ['grep x /dev/null', 'ok', 1],
      [WRITE, 'denied', null],
      ['gh pr merge 7', 'denied', null],
      ['gh pr create -f', 'ok', 0],
    ])
    assert.ok(records[0].run_ms >= 200)
    assert.deepEqual(
      [records[5].writes[0].approval, records[5].urls],
      ['rule', ['https://github.com/acme/app/pull/42']],
    )
  })
}

test("the hook refuses a write in a skill's inline shell, and the mod reads what the hook recorded", async () => {
  const box = withHook()
  const { requests } = await run(box, [skill(box, WRITE)], { plugin: null })
  assert.match(requests.at(-1), /Comment on pull request #7/)
  assert.deepEqual(ghRuns(box), [])
  assert.match(await slash(box, 'github', { args: ['--continue'] }), /#7 ⊘ Comment on pull request #7.*\(not run\)/)
})

test('the hook claims no ending for the command that a signal to the host cuts off', async () => {
  const box = withHook()
  const onSpawn = host => void stored(box, () => fs.existsSync(path.join(box.work, 'began'))).then(() => host.kill())
  await run(box, ['exit 137', 'touch began; sleep 20'], { plugin: null, onSpawn })
  assertOutcomes(history(box), [
    ['exit 137', 'failed', 137],
    ['touch began; sleep 20', 'unknown', null],
  ])
})

for (const [name, launch, newBox] of [
  ['the mod', {}, permissive],
  ['the hook', { plugin: null }, withHook],
  ['the hook on 2.1.294', { plugin: null, version: '2.1.294' }, withHook],
]) {
  test(`headless, ${name} tells the model once of a log that it cannot write`, async () => {
    for (const steps of [['echo one; exit 3'], ['echo one', 'sleep 0.3', 'echo three']]) {
      const box = newBox()
      put(historyFolder(box), 'a file where the folder should be')
      const { told, requests } = await run(box, steps, launch)
      assert.equal(requests.at(-1).match(/command-log cannot write its history/g)?.length, 1)
      assert.match(told[0].text, steps.length === 1 ? /^Exit code 3\none(\n|$)/ : /^one(\n|$)/)
      assert.equal(told[0].isError, steps.length === 1)
    }
  })
}

for (const [name, launch, newBox, inBackground] of [
  ['the mod', {}, () => permissive({ allow: 'issue *' }), ['done', 'failed']],
  ['the hook', { plugin: null }, () => withHook('--allow', 'issue *'), ['unknown', 'unknown']],
]) {
  test(`${name} gives each write its own result, from the evidence that it kept until the end`, async () => {
    const box = newBox()
    put(path.join(box.bin, 'gh'), '#!/bin/sh\nsleep 0.4\n[ "$3" != 404 ]\n')
    const background = command => ({ tool: 'Bash', input: { command, run_in_background: true } })
    const steps = [
      background('gh issue close 1'),
      background('gh issue close 404'),
      'gh issue close 404; gh issue close 2',
      'gh issue close 404 || gh issue close 404',
      'false && gh issue close 3; true',
      'gh pr merge 7',
      'sleep 1',
    ]
    await run(box, steps, launch)
    const writes = history(box)
      .slice(0, 6)
      .map(one => one.writes)
    assert.deepEqual(
      writes.map(all => [...new Set(all.map(write => write.result))].join(' ')),
      [...inBackground, 'unknown done', 'failed', 'skipped', 'skipped'],
    )
    assert.ok(
      writes
        .slice(2)
        .flat()
        .every(write => !('pending' in write)),
    )
  })
}

test('the hook alone puts the same question to the person', async t => {
  const box = withHook()
  const terminal = await open(t, box, [WRITE], { plugin: null })
  await terminal.enter('go')
  await terminal.sees(/Comment on pull request #7 in this folder's repository: "hello"[\s\S]*Do you want to proceed/)
  await terminal.press('1')
  const [record] = await stored(box, all => all[0]?.outcome === 'ok')
  assert.equal(record.writes[0].approval, 'prompt')
})

test('with the mod and the hook both set up, a command is asked about once and listed once, after /clear too', async t => {
  const box = withHook()
  const terminal = await open(t, box, ['echo one', WRITE], { script: { more: ['echo two'] } })
  await terminal.enter('go')
  assert.equal((await terminal.sees(/1\. Yes/)).match(/this changes GitHub/g).length, 1)
  await terminal.press('1')
  await terminal.sees(/All done/)
  await terminal.enter('/clear')
  await terminal.sees(/commands 2/, false)
  await terminal.enter('more')
  await terminal.sees(/commands 1 · failed 0/)
  assertOutcomes(await stored(box, all => all[2]?.outcome === 'ok'), [
    ['echo one', 'ok', 0],
    [WRITE, 'ok', 0],
    ['echo two', 'ok', 0],
  ])

  const headless = withHook()
  await run(headless, [skill(headless, 'echo inline'), 'echo one'])
  assert.deepEqual(
    history(headless).map(one => one.command),
    ['echo inline', 'echo one'],
  )
})
