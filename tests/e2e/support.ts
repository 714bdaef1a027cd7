import assert from 'node:assert/strict'
import path from 'node:path'
import { claude } from '../../harness/headless.ts'
import { history } from '../../harness/history.ts'
import { PLUGIN, put, ROOT, sandbox } from '../../harness/sandbox.ts'
import { Terminal, until } from '../../harness/terminal.ts'

export const BINARY = path.join(process.env.CARGO_TARGET_DIR ?? path.join(ROOT, 'target'), 'debug/command-log')
export const WRITE = 'gh pr comment 7 --body hello'
export const DIALOG = /Ask · [\s\S]*esc to cancel/
export const HOST_DIALOG = /Do you want to proceed/
/** Has the shape of a real token, and is put together here so that no scanner takes this file for a leak. */
export const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`

/** A sandbox in which the host's own rules allow every shell command. */
export function permissive(options = {}, settings = {}) {
  return sandbox({
    permissions: { allow: ['Bash', 'Monitor', 'Skill'] },
    pluginConfigs: { 'command-log': { options } },
    ...settings,
  })
}

const withPlugin = ({ plugin = PLUGIN, mode = 'default', args = [] }) => [
  ...args,
  '--permission-mode',
  mode,
  ...(plugin ? ['--plugin-dir', plugin] : []),
]

/** One headless turn in which the model makes `steps`. */
export function run(box, steps, launch = {}) {
  return claude(box, ['-p', 'go', ...withPlugin(launch)], { ...launch, script: { go: steps, ...launch.script } })
}

export async function slash(box, args, launch = {}) {
  return (await claude(box, ['-p', `/command-log ${args}`, ...withPlugin(launch)], launch)).output
}

/** A terminal that is closed when the test ends. Typing `go` makes the model take `steps`. */
export async function open(t, box, steps = [], window = {}) {
  const terminal = await Terminal.open(box, withPlugin(window), { ...window, script: { go: steps, ...window.script } })
  t.after(() => terminal.close())
  return terminal
}

/** Waits until the stored records satisfy `isReady`, and gives them. */
export function stored(box, isReady) {
  return until(
    () => (isReady(history(box)) ? history(box) : undefined),
    () => JSON.stringify(history(box), null, 1),
  )
}

export function assertOutcomes(records, expected) {
  assert.deepEqual(
    records.map(one => [one.command, one.outcome, one.exit]),
    expected,
  )
}

export const subagent = prompt => ({
  tool: 'Agent',
  input: { description: 'Help', prompt, subagent_type: 'general-purpose', run_in_background: false },
})

export function skill(box, command) {
  put(
    path.join(box.work, '.claude/skills/brief/SKILL.md'),
    `---\nname: brief\ndescription: Briefs\n---\nState: !\`${command}\`\n`,
  )
  return { tool: 'Skill', input: { skill: 'brief' } }
}

/** Another mod, with the given body for its `register`. */
export function otherMod(box, body) {
  const folder = path.join(box.root, 'other')
  put(path.join(folder, '.claude-plugin/plugin.json'), '{"name":"other"}')
  put(path.join(folder, 'hooks/hooks.json'), '{"modules":["./register.js"]}')
  put(path.join(folder, 'hooks/register.js'), `export const register = on => { ${body} }`)
  return ['--plugin-dir', folder]
}

/** A settings hook that answers with `output`. */
export function settingsHook(event, output) {
  const json = JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...output } })
  return { hooks: { [event]: [{ matcher: 'Bash', hooks: [{ type: 'command', command: `echo '${json}'` }] }] } }
}
