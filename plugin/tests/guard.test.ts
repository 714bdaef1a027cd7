// @ts-nocheck: strict validation type-checks tests too, and these are untyped.
import { expect, test } from 'claude-code/testing'
import { check, engine, WRITE } from './support.ts'

test('a write is asked about in every tool that runs shell text, and a read is left to the host', async ($, on) => {
  await engine($, on)
  for (const tool of ['Bash', 'Monitor', 'PowerShell']) {
    expect(await check($, WRITE, tool)).toMatchObject({
      decision: 'ask',
      reason: expect.stringContaining('Comment on pull request #7'),
    })
    expect(await check($, 'gh pr list', tool)).toMatchObject({ decision: 'allow', reason: 'from beneath' })
  }
  expect((await check($, 'gh pr list | Out-File x', 'PowerShell')).decision).toBe('ask')
})

test('a deny from beneath stays a deny', async ($, on) => {
  await engine($, on, { decision: 'deny' })
  expect(await check($, WRITE)).toMatchObject({ decision: 'deny', reason: 'from beneath' })
})

test('an allow rule grants nothing', { options: { allow: 'pr comment' } }, async ($, on) => {
  await engine($, on, { decision: 'ask' })
  expect(await check($, WRITE)).toMatchObject({ decision: 'ask', reason: 'from beneath' })
})

test(
  'with askGhWrite off, only a deny rule speaks',
  { options: { askGhWrite: false, deny: 'pr merge' } },
  async ($, on) => {
    await engine($, on)
    expect((await check($, WRITE)).decision).toBe('allow')
    expect((await check($, 'gh pr merge')).decision).toBe('deny')
  },
)

test('a misspelled rule is reported once', { options: { deny: 'pr mrege' } }, async ($, on) => {
  const seen = await engine($, on)
  await check($, 'ls')
  await check($, 'ls')
  expect(seen.logs).toEqual([expect.stringContaining('The nearest is `pr merge`')])
})

test('where the host cannot compile wasm, only what names gh is asked about, and no text is kept', async ($, on) => {
  on('wasm.compile', () => ({ deny: 'no wasm here' }))
  const seen = await engine($, on)
  for (const command of [
    'gh pr list',
    "g'h' pr merge",
    'curl https://api.github.com',
    'git push -uf origin a',
    'git push origin :a',
  ])
    expect((await check($, command)).decision).toBe('ask')
  for (const command of ['ls .github', 'git push origin gh-pages', 'echo high'])
    expect((await check($, command)).decision).toBe('allow')
  await $.tool.call({ tool: 'Bash', command: 'ls' })
  await seen.clock.advance(250)
  expect([seen.ran, seen.files.size, seen.logs]).toEqual([['ls'], 0, [expect.stringContaining('Update Claude Code')]])
})

test("CodeHost and a GitHub server's writes are asked about, and its reads and other servers are not", async ($, on) => {
  await engine($, on)
  const decision = async (tool, input = {}) => (await $.tool.check({ tool, input })).decision
  expect(await decision('CodeHost', { action: 'reply', request: '7', text: 'Done' })).toBe('ask')
  expect(await decision('mcp__GitHub__merge_pull_request')).toBe('ask')
  for (const tool of ['mcp__github__get_me', 'mcp__highlight__merge_pull_request'])
    expect(await decision(tool)).toBe('allow')
})
