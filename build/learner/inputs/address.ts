// Settings in the page's address, as in `?rate=0.12&seed=3`.
import { type Control, canTake, type Setting } from '../../executor/inputs.ts'
import { decimal } from '../../shared/read-number.ts'

/** What a parameter's text means to a control, if the control can take it. */
export function linkedSetting(control: Control, text: string): Setting | undefined {
  const number = decimal.test(text) ? Number(text) + 0 : undefined
  const flag = text === 'true' || (text === 'false' ? false : undefined)
  return [text, number, flag].find((value) => canTake(control, value))
}

/** Whether this entry of the history only repeats the saved work, and so is no link that should win over it. */
export const repeatsSavedWork = (): boolean => history.state?.repeatsSavedWork === true

/** A parameter without a value is taken out. Those that are not named stay as they were typed, and so does the hash. */
export function writeAddress(values: ReadonlyMap<string, Setting | undefined>, repeatsSavedWork: boolean): void {
  const isKept = (pair: string): boolean => [...new URLSearchParams(pair).keys()].some((name) => !values.has(name))
  const own = [...values].flatMap(([name, value]) =>
    value === undefined ? [] : `${new URLSearchParams([[name, `${value}`]])}`,
  )
  const url = new URL(location.href)
  url.search = [...url.search.slice(1).split('&').filter(isKept), ...own].join('&')
  try {
    if (url.href !== location.href) history.replaceState({ repeatsSavedWork }, '', url)
  } catch {
    // Safari refuses after many calls, and a sandboxed frame always. The settings work without the address.
  }
}
