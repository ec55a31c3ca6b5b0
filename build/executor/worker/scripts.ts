// Code is loaded by `importScripts`, since WebKit gives `eval` code no lines in a stack trace and hides what its timers throw.

// Taken in advance, since a use of these globals during a run would retire the worker.
const { Blob, location } = globalThis
const importScripts: (url: string) => void = Reflect.get(globalThis, 'importScripts').bind(globalThis)

const slot = 'showwork:script'
const names = new Map<string, string>()

/** WebKit cannot load a worker's own Blob from `file://`, and a Content-Security-Policy is safer with `blob:` than with `data:`. */
function urlOf(script: string): string {
  const type = 'text/javascript;charset=utf-8'
  return location.href.startsWith('blob:http')
    ? URL.createObjectURL(new Blob([script], { type }))
    : `data:${type},${encodeURIComponent(script)}`
}

/** The value of `expression`, which stack traces call `name`. */
export function evaluate<Value>(expression: string, name: string): Value {
  const url = urlOf(`self["${slot}"]=(${expression}\n)\n//# sourceURL=${name}`)
  names.set(url, name)
  try {
    importScripts(url)
    return Reflect.get(globalThis, slot)
  } finally {
    Reflect.deleteProperty(globalThis, slot)
    URL.revokeObjectURL(url)
  }
}

/** WebKit ignores `sourceURL`, and names a script by its URL. */
export function withScriptNames(stack: string): string {
  return [...names].reduce((text, [url, name]) => text.replaceAll(url, name), stack)
}

/** False where the host's Content-Security-Policy forbids it. */
export function mayRunScripts(): boolean {
  try {
    return evaluate('true', 'showwork:trial')
  } catch {
    return false
  }
}
