// Markdown editors put a backslash before an underscore.
const key = String.raw`(?:[\p{L}_]|\\_)(?:[\p{L}\p{M}\p{Nd}_\u200c\u200d]|\\_){0,1000}`
// As in a link, it names a lesson, its page or its folder. A mark that is left out here can be percent-encoded.
const path = String.raw`(?!\s)[^{}#:"<>\n]{0,1000}(?:\.[mM][dD]|\.html|/)`
// After a space only what looks like a format counts, so that `{{color: red}}` stays as typed.
const spec = String.raw`[^\s{}'"]+|[ \t]+(?:[.,+][^\s{}'"]*|[defg%])`

/** The regex source of `{{key}}`, `{{key:spec}}` and `{{path#key}}`, for the `u` flag. Its groups are `path#key` and the spec. */
export const placeholderSyntax: string = String.raw`\{\{[ \t\xa0]*((?:${path}#)?${key})[ \t\xa0]*(?::(${spec})[ \t\xa0]*)?\}\}`

/** Whether a placeholder's key is `path#key`, which quotes a lesson. */
export const hasPath = (key: string): boolean => key.includes('#')

/** `key` or `key:spec`. */
export const valueName = ({ key, spec }: { key: string; spec?: string }): string => (spec ? `${key}:${spec}` : key)
