// The scene that the demo and the README's picture share: a small project and a scripted model at work on it.
import fs from 'node:fs'
import path from 'node:path'
import type { Script } from '../harness/model.ts'
import { PLUGIN, put, type Sandbox, sandbox } from '../harness/sandbox.ts'

export const PROMPT = 'Fix the failing test and ship it'

export const SCRIPT: Script = {
  [PROMPT]: [
    'ls src',
    'sh test.sh',
    'grep -n retries src/client.conf',
    "cat > src/client.conf <<'EOF'\nretries = 3\ntimeout = 30\nEOF",
    'API_TOKEN=not-a-real-one sh test.sh',
    'gh pr list --state open',
    "gh pr create --title 'Retry three times' --body 'The client gave up after one try.'",
    "gh issue comment 7 --body 'Fixed in #42.\n\nThe client now tries three times before it gives up. Thanks for the report, @rob-k!'",
    "gh issue comment 9 --body 'Also fixed in #42.'",
    'gh pr merge 42 --squash --delete-branch',
  ],
}

/** The host opens a pane only for the person, so their first prompt is `/command-log`, and this mod gives the task. */
const OPENER = `export const register = on => {
  on('session.start', ($, e, next) => {
    $.clock.after(1000, () => $.prompt.submit({ text: '${PROMPT}' }))
    return next(e)
  })
}`

export function showcase(): { box: Sandbox; args: string[] } {
  const box = sandbox({ permissions: { allow: ['Bash'] }, spinnerTipsEnabled: false })
  put(path.join(box.work, 'src/client.conf'), 'retries = 1\ntimeout = 30\n')
  put(
    path.join(box.work, 'test.sh'),
    "sleep 1.5\ngrep -q 'retries = 3' src/client.conf || { echo 'FAIL: gave up after one try'; exit 1; }\n",
  )
  put(path.join(box.work, '.git/HEAD'), 'ref: refs/heads/retry\n')
  put(path.join(box.work, '.git/config'), '[remote "origin"]\n\turl = git@github.com:acme/app.git\n')
  for (const folder of ['objects', 'refs']) fs.mkdirSync(path.join(box.work, '.git', folder))
  const opener = path.join(box.root, 'opener')
  put(path.join(opener, '.claude-plugin/plugin.json'), '{ "name": "demo" }')
  put(path.join(opener, 'hooks/hooks.json'), '{ "modules": ["./register.js"] }')
  put(path.join(opener, 'hooks/register.js'), OPENER)
  return { box, args: ['--permission-mode', 'default', '--plugin-dir', PLUGIN, '--plugin-dir', opener, '/command-log'] }
}
