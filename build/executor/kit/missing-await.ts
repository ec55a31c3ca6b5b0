/** The engine's message when a promise is used as if it were the list or the text that it will give. */
export const promiseAsList =
  /^TypeError: .+(?:\.(?:map|filter|reduce|forEach|find|slice|sort|toSorted|flatMap|at|split|trim) is not a function| is not iterable)/
