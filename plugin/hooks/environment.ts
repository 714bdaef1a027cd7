// The variables that the guard wants. The host takes only a literal name, so the core cannot list them.
import type { EngineInterface } from 'claude-code'

export async function environment($: EngineInterface): Promise<[string, string][]> {
  const asked = {
    HOME: $.env.get('HOME'),
    USERPROFILE: $.env.get('USERPROFILE'),
    XDG_CONFIG_HOME: $.env.get('XDG_CONFIG_HOME'),
    APPDATA: $.env.get('APPDATA'),
    GH_CONFIG_DIR: $.env.get('GH_CONFIG_DIR'),
    GH_REPO: $.env.get('GH_REPO'),
    GH_HOST: $.env.get('GH_HOST'),
    GIT_DIR: $.env.get('GIT_DIR'),
    GIT_COMMON_DIR: $.env.get('GIT_COMMON_DIR'),
    GIT_CEILING_DIRECTORIES: $.env.get('GIT_CEILING_DIRECTORIES'),
    GIT_CONFIG_GLOBAL: $.env.get('GIT_CONFIG_GLOBAL'),
    GIT_CONFIG_SYSTEM: $.env.get('GIT_CONFIG_SYSTEM'),
    GIT_CONFIG_NOSYSTEM: $.env.get('GIT_CONFIG_NOSYSTEM'),
    GIT_CONFIG_COUNT: $.env.get('GIT_CONFIG_COUNT'),
    GIT_CONFIG_KEY_0: $.env.get('GIT_CONFIG_KEY_0'),
    GIT_CONFIG_KEY_1: $.env.get('GIT_CONFIG_KEY_1'),
    GIT_CONFIG_KEY_2: $.env.get('GIT_CONFIG_KEY_2'),
    GIT_CONFIG_KEY_3: $.env.get('GIT_CONFIG_KEY_3'),
    CLAUDE_CODE_SHELL: $.env.get('CLAUDE_CODE_SHELL'),
    SHELL: $.env.get('SHELL'),
    ZDOTDIR: $.env.get('ZDOTDIR'),
    CLAUDE_CONFIG_DIR: $.env.get('CLAUDE_CONFIG_DIR'),
  }
  const settle = async ([name, value]: [string, Promise<string | undefined>]): Promise<[string, string]> => [
    name,
    (await value.catch(() => undefined)) ?? '',
  ]
  return (await Promise.all(Object.entries(asked).map(settle))).filter(([, value]) => value !== '')
}
