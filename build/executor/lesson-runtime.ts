import type { RunCode } from '../shared/codes.ts'
import { nearest, nearMiss } from '../shared/nearest.ts'
import { UserError } from '../shared/user-error.ts'
import type { Module, Runtime } from './compile/runtime.ts'
import type { Host, Report } from './host.ts'
import type { Kit } from './kit/api.ts'
import { thrownText } from './kit/explain.ts'
import type { Recorder } from './kit/recorder.ts'
import { isLessonSpecifier } from './sharing.ts'

/** What compiled cells call. */
export function createRuntime(kit: Kit, recorder: Recorder, host: Host, report: (report: Report) => void): Runtime {
  const uninitialised = (_: object, name: string): never => {
    throw new ReferenceError(`Cannot access '${name}' before initialization`)
  }
  const warn = (code: RunCode, message: string, remedy: string): void =>
    report({ severity: 'warning', code, message, remedy })
  let lastThrow: { value: unknown; trace: Error } | undefined
  const runtime: Runtime = {
    ambient: (name) => Reflect.get(Object.hasOwn(kit, name) ? kit : globalThis, name),
    begin: (cell) => {
      recorder.beginCell()
      runtime.fromLastAwait = undefined
      host.cellBegan?.(cell)
    },
    end: async (variables) => host.cellEnded?.(recorder.cell, variables),
    show: (value) => {
      if (typeof value === 'object' && value !== null && 'ownerDocument' in value && 'nodeType' in value) {
        const remedy = "Give it to `figure`: `figure('name', Plot.plot({…}), { alt: '…' })`."
        warn('unshown-drawing', 'This cell ends with a drawing, which is not shown.', remedy)
      } else if (value !== undefined) {
        const text = host.format(value)
        if (value instanceof Promise && /^Promise \{\s+<pending>/.test(text)) {
          const remedy = 'Put `await` before it. Work that is still running when the lesson ends is discarded.'
          warn('pending-promise', 'This cell ends with a promise that has not settled.', remedy)
        }
        recorder.print(`${text}\n`)
      }
    },
    threw: (thrown) => recorder.show({ kind: 'error', text: thrownText(thrown, host.format) }),
    didNotThrow: () => {
      const message = 'This cell has `error: true`, but it did not throw.'
      const remedy = 'Remove the option, or make the cell fail in the way that the lesson describes.'
      report({ severity: 'error', code: 'did-not-throw', message, remedy })
    },
    printed: () => recorder.printedBy(recorder.cell - 1),
    import: async (specifier) => await host.modules.import(String(specifier)),
    export: exportOf,
    meta: host.modules.meta,
    cached: host.cached,
    constant: (current) => ({
      get value() {
        return current
      },
      set value(_) {
        throw new TypeError('Assignment to constant variable.')
      },
    }),
    uninitialised: new Proxy({}, { get: uninitialised, set: uninitialised }),
    throwing(value) {
      lastThrow = { value, trace: new Error() }
      return value
    },
    traced(thrown) {
      if (thrown instanceof Error) return thrown
      if (lastThrow && Object.is(lastThrow.value, thrown)) return lastThrow.trace
      // No cell threw it, so it is most likely the reason for which an awaited promise was rejected.
      return runtime.fromLastAwait?.(() => new Error())
    },
  }
  return runtime
}

function exportOf(module: Module, specifier: string, name: string): unknown {
  if (Object.hasOwn(module, name)) return module[name]
  const isLesson = isLessonSpecifier(specifier) && name !== 'default'
  const near = (isLesson ? nearMiss : nearest)(name, Object.keys(module))
  const otherwise = isLesson ? `In that lesson, put \`export\` before its declaration.` : 'It exports no values.'
  const fix = name === 'default' ? `Name what you need in braces: \`import { ${near} }\`.` : `Did you mean \`${near}\`?`
  throw new UserError(
    `\`${specifier}\` has no ${name === 'default' ? 'default export' : `export named \`${name}\``}.`,
    `${near ? fix : otherwise} If it is a type, write \`import type\`.`,
  )
}
