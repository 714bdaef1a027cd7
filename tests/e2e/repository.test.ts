import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { history } from '../../harness/history.ts'
import { permissive, run, WRITE } from './support.ts'

test("a write is named by the repository of the shell's folder, wherever that really is", async () => {
  const box = permissive()
  const git = (...args) => execFileSync('git', args, { cwd: box.work, env: { PATH: process.env.PATH, HOME: box.home } })
  git('init', '--quiet')
  git('remote', 'add', 'origin', 'git@github.com:sam/kiln.git')
  git('init', '--quiet', 'fork')
  git('-C', 'fork', 'remote', 'add', 'origin', 'git@github.com:sam/glaze.git')
  git('-C', 'fork', 'remote', 'add', 'upstream', 'gh:big/glaze')
  git('config', '--global', 'url.https://github.com/.insteadOf', 'gh:')
  fs.mkdirSync(path.join(box.work, 'fork/src'))
  fs.symlinkSync('fork/src', path.join(box.work, 'link'))

  const { told } = await run(box, [WRITE, `cd link && ${WRITE}`, `cd missing && ${WRITE}`, 'cd fork/src', WRITE])
  assert.match(told[0].text, /#7 in sam\/kiln/)
  assert.match(told[1].text, /#7 in big\/glaze \(remote upstream, not origin\)/)
  assert.deepEqual(
    history(box).map(one => one.writes?.[0]?.repository ?? null),
    ['sam/kiln', 'big/glaze', null, null, 'big/glaze'],
  )
})
