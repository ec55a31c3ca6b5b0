// The reader's theme and language. Where pages share no storage they still share cookies, which no server sees there.
import { isShared, keyFor, recall, remember } from './storage.ts'

const cookieStart = (name: string): string => `${encodeURIComponent(keyFor(name))}=`

export function recallChoice(name: string): string | undefined {
  return (isShared ? '' : document.cookie).split(cookieStart(name))[1]?.split(';')[0] ?? recall(name)
}

export function rememberChoice(name: string, value: string): void {
  remember(name, value)
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is asynchronous, and absent from `file://`.
  if (!isShared) document.cookie = `${cookieStart(name)}${value};path=/;max-age=31536000`
}
