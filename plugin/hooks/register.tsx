// Wires the host's events to the Rust core. Every decision, and every word about a command, is made there.
import type { Register } from 'claude-code'
import type { CommandLogHandover } from '../types/index.d.ts'
import { drawPreview, explainHostDialog } from './above.tsx'
import { drawAnswer } from './answer.tsx'
import { awaitLastAnswers, noteCheck, watchCall, watchRun } from './calls.ts'
import { registerCommand, runCommand } from './command.ts'
import { detached, serve } from './detached.ts'
import { answerRequest } from './dialog.ts'
import { noteEdit, resetGuard, setOptions } from './guard.ts'
import { HANGUL_KEYS, HANGUL_TEXTS, takeBack, whyUnsent } from './hangul.ts'
import { enter, leave, markLive, mayHandOnQuestions, start } from './lifecycle.ts'
import { act, drawPane, focused, pressed, setWaiting } from './pane.tsx'
import { answerBlindly, answerCheck, verdictOn, withReason } from './permission.ts'
import { drawQuestion, noteAnswer, noteHooks } from './person.tsx'
import { adopt, holdBatch, notify } from './saving.ts'
import { followLanguage, takeUpLanguage } from './settings.ts'
import { drawStatus, setSurface } from './status.tsx'
import { keepTitle } from './titles.ts'
import { settleUnwatched } from './unwatched.ts'

// The host tests a literal, and whether a field is there, before it wakes the mod. It tests a regex only afterwards, and
// one at `tool.call`, `tool.run` or PostToolUse also stops a web fetch from moving to the background.
// They are spelled out for `claude plugin validate` to show. The host's types name PowerShell only on Windows.
const WATCHED = { tool: ['Bash', 'Monitor', 'PowerShell' as 'Bash', 'CodeHost'] } as const
/** The core says which of these are GitHub's. */
const MCP_TOOLS = /^mcp__.*(?:github|gh)/i
/** Every tool's call pays for this regex. A server can appear at any time, and a hook cannot be added then. */
const CHECKED = { tool: ['Bash', 'Monitor', 'PowerShell' as 'Bash', 'CodeHost', MCP_TOOLS] } as const
/** Nearly all of GitHub's tools take one of these. For the others, an app's dialog may lack our reason. */
const MCP_ARGUMENTS = ['owner', 'filename', 'name']
const PANE_KEYS = ['up', 'down', 'pageup', 'pagedown', 'home', 'end', '/', ...HANGUL_KEYS]

export const register: Register = (on, options) => {
  setOptions(options)

  // The guard.
  on('tool.check', CHECKED, async ($, e, next) => {
    const beneath = await next(e)
    const verdict = await verdictOn($, e, e.input, e.isReadOnly === true)
    const checked = verdict ? await answerCheck($, e, beneath, verdict) : beneath
    await noteCheck($, e, next.origin.plugin, checked, verdict).catch(() => undefined)
    return checked
  }).catch(async (_$, e, next) => answerBlindly(e, await next(e)))
  on('state.set', { plugin: 'command-log', key: 'granted' }, async (_$, e, next) => {
    // An earlier copy of the mod may have had a dialog open through a reload.
    const answer = await next(e)
    resetGuard()
    return answer
  }).catch((_$, e, next) => next(e))
  // The check above wakes the mod for these anyway, so this costs them no second trip.
  on('tool.check', { tool: ['Write', 'Edit'] }, (_$, e, next) => {
    noteEdit()
    return next(e)
  }).catch((_$, e, next) => next(e))

  // The dialog. Where one of these fails, the host's own appears.
  on('classic.PermissionRequest', { tool_name: CHECKED.tool }, ($, e, next) =>
    answerRequest($, e, () => next(e)),
  ).catch(async (_$, e, next) => {
    const { decision, ...rest } = await next(e)
    return decision?.behavior === 'deny' ? { ...rest, decision } : rest
  })
  // A hook does not hear the events that it raises itself, so this cannot be part of the one above.
  on('classic.PermissionRequest', { tool_name: 'AskUserQuestion' }, (_$, e, next) => noteHooks(e, () => next(e)))
  on('tool.call', { tool: 'AskUserQuestion' }, async (_$, e, next) => {
    const answer = await next(e)
    noteAnswer(e, next.trace)
    return answer
  }).catch((_$, e, next) => next(e))
  on('ui.render', { component: 'AskUserQuestion' }, async ($, e, next) => drawQuestion($, e, await next(e)))
  on('ui.render', { plugin: 'command-log', component: 'preview' }, ($, e) => drawPreview($, e))
  on('ui.render', { component: 'Ask' }, ($, e, next) => {
    explainHostDialog($, e)
    return next(e)
  })

  // The recorder. Where a hook fails, `next(e)` replays what happened, and runs nothing twice.
  on('tool.call', WATCHED, ($, e, next) => watchCall($, e, next.origin.plugin, next.signal, () => next(e))).catch(
    (_$, e, next) => next(e),
  )
  on('tool.run', WATCHED, ($, e, next) => watchRun($, e, () => next(e))).catch((_$, e, next) => next(e))
  on('session.append', { door: 'queue', origin: { kind: 'engine' } }, async ($, e, next) => {
    for (const block of e.message.content)
      if (block.type === 'text') await notify($, (journal, now) => journal.notify(String(block.text), now))
    return next(e)
  }).catch((_$, e, next) => next(e))
  on('tool.run', { tool: 'TaskStop' }, async ($, e, next) => {
    const answer = await next(e)
    const task = (answer.result as { task_id?: string } | undefined)?.task_id
    if (task) await notify($, (journal, now) => journal.stopped(task, now))
    return answer
  }).catch((_$, e, next) => next(e))
  on('turn.complete', async ($, e, next) => {
    // The person may edit a file before the next turn.
    noteEdit()
    await settleUnwatched($, call => call.agent === e.agentId)
    if (e.reason === 'answer') await notify($, journal => journal.turnCompleted())
    if (e.agentId === undefined) void detached(() => keepTitle($, true))
    return next(e)
  }).catch((_$, e, next) => next(e))
  on('state.set', { plugin: 'command-log', key: 'batch' }, async ($, e, next) => {
    await holdBatch($, e.value)
    return next(e)
  }).catch((_$, e, next) => next(e))
  on('state.set', { plugin: 'command-log', key: 'handover' }, async ($, e, next) => {
    void adopt($, e.value as CommandLogHandover)
    return next(e)
  }).catch((_$, e, next) => next(e))

  // The conversation.
  on('session.start', async ($, e, next) => {
    setSurface(e.surface)
    void serve()
    if (await mayHandOnQuestions($, e).catch(() => true)) {
      on('classic.PreToolUse', WATCHED, async ($, e, next) => withReason($, e, await next(e))).catch((_$, e, next) =>
        next(e),
      )
      for (const argument of MCP_ARGUMENTS) {
        on('classic.PreToolUse', { tool: MCP_TOOLS, [argument]: /./ }, async ($, e, next) =>
          withReason($, e, await next(e)),
        ).catch((_$, e, next) => next(e))
      }
    }
    start($, Number(options.retentionDays ?? 0))
    await registerCommand($)
    void takeUpLanguage($).catch(() => undefined)
    return next(e)
  })
  on('classic.SessionStart', { source: ['resume', 'clear', 'compact', 'fork'] }, async ($, e, next) => {
    void enter($, e.session_id).catch(() => undefined)
    return next(e)
  }).catch((_$, e, next) => next(e))
  on('classic.ConfigChange', async ($, e, next) => {
    $.clock.after(0, () => void Promise.allSettled([markLive($), followLanguage($)]))
    return next(e)
  }).catch((_$, e, next) => next(e))
  on('config.set', { key: 'language' }, async ($, e, next) => {
    const answer = await next(e)
    await followLanguage($)
    return answer
  }).catch((_$, e, next) => next(e))
  on('session.end', async ($, e, next) => {
    if (e.reason === 'other') await awaitLastAnswers($).catch(() => undefined)
    await settleUnwatched($, () => true).catch(() => undefined)
    await leave($)
    return next(e)
  })

  // The pane, the status line and the command.
  on('command.run', { command: 'command-log' }, ($, e) => runCommand($, e))
  on('ui.render', { plugin: 'command-log', component: 'answer' }, ($, e) => drawAnswer($, e))
  on('ui.render', { component: 'StatusLine' }, async ($, e, next) => drawStatus($, e, await next(e)))
  on('ui.render', { component: 'Pane', requestId: 'command-log' }, ($, e) => drawPane($, e))
  on('session.state', async ($, e, next) => {
    await setWaiting($, e.status === 'waiting')
    return next(e)
  }).catch((_$, e, next) => next(e))
  on('ui.key', { component: 'Pane', requestId: 'command-log', key: PANE_KEYS }, async ($, e, next) =>
    (await pressed($, e)) ? {} : next(e),
  ).catch((_$, e, next) => next(e))
  on('prompt.edit', { text: '', inputText: HANGUL_TEXTS }, async ($, e, next) =>
    (await takeBack($, e.inputText)) ? { text: e.text, cursor: e.cursor } : next(e),
  ).catch((_$, e, next) => next(e))
  on('prompt.submit', { text: HANGUL_KEYS }, (_$, e, next) => {
    const drop = whyUnsent(e.text)
    return drop === undefined ? next(e) : { drop }
  }).catch((_$, e, next) => next(e))
  on('ui.scroll', { component: 'Pane', requestId: 'command-log' }, async ($, e) => {
    await act($, { tag: 'scroll', val: e.by })
    return {}
  }).catch((_$, e, next) => next(e))
  on('ui.focus', { component: 'Pane', requestId: 'command-log' }, async ($, e, next) => {
    await focused($, e.element)
    return next(e)
  }).catch((_$, e, next) => next(e))
}
