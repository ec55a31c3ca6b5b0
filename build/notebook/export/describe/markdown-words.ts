import { type Strings, strings, type Wording } from '../../../strings/strings.ts'

/** What Markdown or HTML could read as markup. A text such as `{n}. ábra` would begin a list. */
const markup = /[\\`*_~$#|<>&[\]]|^[-+=]|(?<=^(?:\{\w+\}|\d+))[.)]/g

/** The interface's words for a notebook's prose. Character references stay text both in Markdown and in a `<summary>`. */
export function markdownWords(page: Wording): Strings {
  const escaped = Object.entries(strings(page)).map(([key, text]) => [
    key,
    text.replace(markup, (character) => `&#${character.charCodeAt(0)};`),
  ])
  return Object.fromEntries(escaped)
}
