const neededByProcesses = ['PATH', 'HOME', 'TMPDIR', 'TEMP', 'TMP', 'SystemRoot', 'PATHEXT', 'USERPROFILE']

/** The environment variables that cells see. `named` comes from the config. */
export function lessonEnvironment(named: string[]): Record<string, string> {
  const names = [...neededByProcesses, ...named].filter((name) => process.env[name] !== undefined)
  const passed = names.map((name) => [name, process.env[name]])
  return { ...Object.fromEntries(passed), TZ: 'UTC', LANG: 'en_US.UTF-8', LC_ALL: 'en_US.UTF-8' }
}
