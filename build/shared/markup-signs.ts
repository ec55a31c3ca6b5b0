/** One alternative for each kind of inline Markdown. Those of emphasis, code and math need a pair of marks. */
const signs = /([*~`$]).*\1|(?<![\p{L}\p{N}])_|[\\\]@]|&#?\w+;|www\.|:\/\//isu

/** False for a text that Markdown would leave as it is, but for its placeholders. That needs no parser. */
export const mayHaveMarkup = (text: string): boolean => signs.test(text)
