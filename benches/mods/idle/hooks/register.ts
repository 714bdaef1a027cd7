// The least that a mod can cost: one hook on each permission check, which does nothing.
import type { Register } from 'claude-code'

export const register: Register = on => {
  on('tool.check', (_$, e, next) => next(e))
}
