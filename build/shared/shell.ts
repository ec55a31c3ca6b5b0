import path from 'node:path'

/** A path as one argument of a command that a message suggests. */
export function shellArgument(file: string): string {
  if (/^[\p{L}\p{M}\p{N}_.:/-]+$/u.test(file.replaceAll(path.sep, '/'))) return file
  return process.platform === 'win32' ? `"${file}"` : `'${file.replaceAll("'", "'\\''")}'`
}
