// @ts-nocheck: strict validation type-checks tests too, and these are untyped.
import { expect, test } from 'claude-code/testing'
import { check, engine, runAll, SURFACES, WRITE } from './support.ts'

const PROPS = {
  title: 'Commands',
  isFocused: true,
  bodyColumns: 71,
  placement: 'dock',
  scroll: { offset: 0, bodyRows: 8 },
  view: {},
}

for (const surface of SURFACES) {
  test(`on ${surface}, the pane lists, filters, searches, opens and closes`, async ($, on) => {
    const seen = await engine($, on, { surface })
    const echoes = Array.from({ length: 20 }, (_, n) => `echo ${n}`)
    await runAll($, seen, [...echoes, 'fail \x1b[31m한글\0', 'ls'])
    expect(await $.command.run({ command: 'command-log', args: '', origin: { kind: 'composer' } })).toEqual({})
    const ui = await $.ui.mount({
      plugin: 'command-log',
      component: 'Pane',
      requestId: 'command-log',
      surface,
      props: PROPS,
    })
    const rows = async () => {
      await seen.clock.advance(1)
      return (await ui.findAll({ type: 'Button' }))
        .filter(one => one.key.startsWith('row-'))
        .map(one => one.text.replace(/ +/g, ' ').replace(/ \d+ms$/, ''))
    }
    expect(await rows()).toEqual(['✓ ls', '✗ fail ␛[31m한글␀ exit 2', '✓ echo 19', '✓ echo 18', '✓ echo 17'])

    await ui.press({ key: 'search' })
    await ui.input({ key: 'search-field', text: 'ECHO 3', kind: 'change' })
    expect(await rows()).toEqual(['✓ echo 13', '✓ echo 3'])

    await ui.press({ key: 'all' })
    await ui.press({ key: 'failed' })
    expect(await rows()).toHaveLength(1)
    await ui.press({ key: 'row-0' })
    expect(await ui.find({ type: 'Text', text: /it broke/ })).toBeDefined()
    await ui.press({ key: 'copy' })
    expect(seen.copied).toEqual(['fail \x1b[31m한글\0'])

    await ui.press({ key: 'back' })
    await ui.press({ key: 'stats' })
    await rows()
    expect(await ui.find({ type: 'Text', text: /commands 22 · failed 1/ })).toBeDefined()
    expect(seen.isOpen).toBe(true)
    await ui.press({ key: 'close' })
    expect(seen.isOpen).toBe(false)
  })
}

for (const surface of SURFACES) {
  for (const bodyColumns of [30, 120]) {
    test(`on ${surface} at ${bodyColumns} columns, the GitHub page, the scopes and the detail draw`, async ($, on) => {
      const seen = await engine($, on, { surface })
      await check($, WRITE)
      await runAll($, seen, ['echo private', WRITE])
      await $.command.run({ command: 'command-log', args: '', origin: { kind: 'composer' } })
      const props = { ...PROPS, bodyColumns, scroll: { offset: 0, bodyRows: 20 } }
      const ui = await $.ui.mount({
        plugin: 'command-log',
        component: 'Pane',
        requestId: 'command-log',
        surface,
        props,
      })
      const shownAfter = async (...keys) => {
        for (const key of keys) {
          await ui.press({ key })
          await seen.clock.advance(1)
        }
        await seen.clock.advance(1)
        return (await ui.findAll({ type: 'Text' })).map(one => one.text).join('\n')
      }
      expect(await shownAfter()).toContain('echo private')
      expect(await shownAfter('github')).not.toContain('echo private')
      expect(await shownAfter('all', 'scope', 'scope')).toContain('echo private')
      expect(await shownAfter('row-1')).toContain('/app')
      expect(await shownAfter('forget')).toContain('Delete this record')
      expect(seen.logs).toEqual([])
    })
  }
}
