import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { history } from '../../harness/history.ts'
import { put } from '../../harness/sandbox.ts'
import { permissive, run, WRITE } from './support.ts'

test('a target that writes is stopped and named, its neighbour runs, and a changed file is read again', async () => {
  const box = permissive()
  put(path.join(box.work, 'Makefile'), 'test:\n\t@echo tested\ninclude mk/*.mk\n')
  put(path.join(box.work, 'mk/release.mk'), `release: test publish\npublish:\n\t${WRITE}\n`)
  put(path.join(box.work, 'package.json'), JSON.stringify({ workspaces: ['packages/*'] }))
  put(path.join(box.work, 'packages/a/package.json'), JSON.stringify({ name: 'a', scripts: { ship: WRITE } }))

  const { told } = await run(box, [
    'make',
    'make release',
    'npm run ship --workspaces',
    "echo 'test: publish' >> Makefile",
    'make',
  ])

  assert.match(told[0].text, /tested/)
  assert.match(told[1].text, /Run by `make release`, through `publish`/)
  assert.match(told[2].text, /Run by `npm run ship`/)
  assert.deepEqual(
    history(box).map(one => one.outcome),
    ['ok', 'denied', 'denied', 'ok', 'denied'],
  )
})
