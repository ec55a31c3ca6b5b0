// In CommonMark, `\(` and `\[` are escaped brackets, as in `\[1\]` and `\(see above\)`. What is between them decides.

/** A command, a power or an index. After a colon, a backslash is that of a Windows path. */
const onlyTex = /(?<!:)\\[a-zA-Z]{2}|\S\^[\w{(-]|(?<![a-zA-Z]{2}|\\)_[\w{]/
const prose =
  /^[*_]|\p{L}\. |\p{L}{2}[\s,.]+\p{L}{2}|\p{L}\.\p{L}\.|\\[^a-zA-Z{}\s,;|%]|[^\p{ASCII}\p{Script=Greek}\p{S}]/u
const relation = /\S\s*[=<>+]\s*\S/
/** An item of a list, or a short word: `\(a\)`, `\(iv\)`, `\(kg\)`, `\(2nd\)`. */
const item = /^(?:[a-iv]|[a-z\d]{2,})$/i
/** Three letters make a word, unless they name a function. */
const word = /[a-z]{3}(?![a-z]*\()/i

/** A value stands for digits. */
const insideOf = (typed: string): string => typed.slice(2, -2).replace(/\{\{[^{}]*\}\}/g, '0')

/** Whether `\(…\)` or `\[…\]` is surely a formula. Right after a word, as in `file\(s\)`, that takes more. */
export function isTex(typed: string, isAfterWord = false): boolean {
  const inside = insideOf(typed)
  if (onlyTex.test(inside)) return true
  if (isAfterWord || prose.test(inside) || item.test(inside)) return false
  const isTerm = /[a-z]/i.test(inside) && !word.test(inside)
  if (typed[1] === '(' || /^\s.*\s$/s.test(inside)) return isTerm || relation.test(inside)
  // Brackets hold notes and indices too, as in `\[i\]`, `\[i+1\]` and `\[n=30\]`.
  return /\S [=<>+] \S/.test(inside) || (isTerm && /^[^=]+=.*[a-z]/i.test(inside))
}

/** `\(0\)`, `\(a\)` and `\(RSS\)` are formulas in a lesson that has a sure one. Otherwise they are text in parentheses. */
export function mayBeTex(typed: string): boolean {
  return (
    /^\\\((?:[a-z\d.,()/|'!:; -]|\\[{}%])+\\\)$/i.test(typed) && /[a-z\d]/i.test(typed) && !prose.test(insideOf(typed))
  )
}
