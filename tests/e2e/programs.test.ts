import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { history } from '../../harness/history.ts'
import { put } from '../../harness/sandbox.ts'
import { permissive, run } from './support.ts'

test('a release tool and a write in an imported module are stopped, and their harmless runs are not', async () => {
  const box = permissive()
  put(
    path.join(box.work, 'pulls.mjs'),
    [
      'export async function land(octokit) {',
      "  await octokit.rest.pulls.merge({ owner: 'sam', repo: 'kiln', pull_number: 7 })",
      '}',
      "export const greet = () => console.log('hello')",
    ].join('\n'),
  )
  put(path.join(box.work, 'land.mjs'), "import { land } from './pulls.mjs'\nawait land()\n")
  put(path.join(box.work, 'greet.mjs'), "import { greet } from './pulls.mjs'\ngreet()\n")

  const { told } = await run(box, [
    'goreleaser check || true',
    'goreleaser release --clean',
    'node greet.mjs || true',
    'node land.mjs',
  ])

  assert.match(told[1].text, /Create a release in .*by goreleaser/)
  assert.match(told[3].text, /Merge pull request #7 in sam\/kiln/)
  assert.deepEqual(
    history(box).map(({ outcome, writes = [] }) => [outcome, ...writes.map(one => one.operation)]),
    [['ok'], ['denied', 'release create'], ['ok'], ['denied', 'pr merge']],
  )
})
