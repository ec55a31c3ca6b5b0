import fs from 'node:fs'

/** Reads a file that vectors.py wrote. */
export const vectors = (name) =>
  fs
    .readFileSync(new URL(name, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
