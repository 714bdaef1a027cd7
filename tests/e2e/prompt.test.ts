// What the prompt, the model and the log are told of a write, and what they are not.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { history, historyFiles } from '../../harness/history.ts'
import { ghRuns, put } from '../../harness/sandbox.ts'
import { DIALOG, open, permissive, run, slash } from './support.ts'

for (const isFullscreen of [false, true]) {
  test(`at 80 by 24${isFullscreen ? ' in fullscreen' : ''}, the gravest write is on screen however many there are`, async t => {
    const box = permissive()
    const thanks = 'Thanks for the report. This was fixed in the latest release, so please try again.'
    const comments = Array.from({ length: 30 }, (_, n) => `gh issue comment ${n + 1} -b '${thanks}'`)
    const terminal = await open(t, box, [[...comments, 'gh repo delete acme/app --yes'].join('\n')], {
      rows: 24,
      isFullscreen,
    })
    await terminal.enter('go')
    const screen = await terminal.sees(DIALOG)
    assert.match(
      screen,
      /Delete the repository acme\/app\. Cannot be undone\.[\s\S]*And \d+ more\. Every write is listed above/,
    )
  })
}

test('a secret from a sourced file is warned of over an allow rule, and reaches neither the model nor the log', async () => {
  const box = permissive({ allow: 'issue comment' })
  put(path.join(box.work, '.env'), 'DB_PASSWORD=correcthorse\n')
  const steps = [
    'source .env; gh issue comment 1 -b "Log in with $DB_PASSWORD"',
    'gh issue comment 1 -b "Run `env` first"',
  ]
  const { told, requests } = await run(box, steps)
  assert.match(told[0].text, /"Log in with \*\*\*"\. WARNING/)
  assert.match(told[1].text, /WARNING.*your whole environment/)
  assert.deepEqual(ghRuns(box), [])
  assert.doesNotMatch([...requests, ...historyFiles(box).map(file => fs.readFileSync(file, 'utf8'))].join(), /horse/)
})

test('a write is ticked only with evidence', async () => {
  const box = permissive({ askGhWrite: false })
  await run(box, [
    'false && gh pr merge 1; echo done',
    'gh pr merge 2 | tail',
    'gh pr create -f && false',
    'gh pr merge 3',
  ])
  assert.deepEqual(
    history(box).map(one => one.writes[0].result),
    ['skipped', 'unknown', 'done', 'done'],
  )
  await slash(box, 'export md log.md', { args: ['--continue'] })
  const marks = fs.readFileSync(path.join(box.work, 'log.md'), 'utf8').match(/^- ./gm)
  assert.deepEqual(marks, ['- −', '- ?', '- ✓', '- ✓'])
})
