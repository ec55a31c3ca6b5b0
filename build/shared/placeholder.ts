// Markdown editors put a backslash before an underscore.
const key = String.raw`(?:[\p{L}_]|\\_)(?:[\p{L}\p{M}\p{Nd}_\u200c\u200d]|\\_){0,1000}`
// After a space only what looks like a format counts, so that `{{color: red}}` stays as typed.
const spec = String.raw`[^\s{}'"]+|[ \t]+(?:[.,+][^\s{}'"]*|[defg%])`

/** The regex source of `{{key}}` and `{{key:spec}}`, for the `u` flag. Its groups are the key and the spec. */
export const placeholderSyntax: string = String.raw`\{\{[ \t\xa0]*(${key})[ \t\xa0]*(?::(${spec})[ \t\xa0]*)?\}\}`
