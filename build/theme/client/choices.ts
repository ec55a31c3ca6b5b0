// The reader's theme and language. From `file://`, pages that share no localStorage still share cookies.
import { isStorageShared, readStored, storageKey, writeStored } from './storage.ts'

const cookieStart = (name: string): string => `${encodeURIComponent(storageKey(name))}=`

export function readChoice(name: string): string | undefined {
  return (isStorageShared ? '' : document.cookie).split(cookieStart(name))[1]?.split(';')[0] ?? readStored(name)
}

export function writeChoice(name: string, value: string): void {
  writeStored(name, value)
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is asynchronous, and absent from `file://`.
  if (!isStorageShared) document.cookie = `${cookieStart(name)}${value};path=/;max-age=31536000`
}
