// The variables that the guard wants. The host takes only a literal name, so the core cannot list them.
import type { EngineInterface } from 'claude-code'

export async function environment($: EngineInterface): Promise<[string, string][]> {
  const asked = {
    HOME: $.env.get('HOME'),
    XDG_CONFIG_HOME: $.env.get('XDG_CONFIG_HOME'),
    APPDATA: $.env.get('APPDATA'),
    GH_CONFIG_DIR: $.env.get('GH_CONFIG_DIR'),
    GH_REPO: $.env.get('GH_REPO'),
  }
  const settle = async ([name, value]: [string, Promise<string | undefined>]): Promise<[string, string]> => [
    name,
    (await value.catch(() => undefined)) ?? '',
  ]
  return (await Promise.all(Object.entries(asked).map(settle))).filter(([, value]) => value !== '')
}
