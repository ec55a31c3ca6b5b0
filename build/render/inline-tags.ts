/** For search, a word runs on through these elements, and ends at any other. */
export const inlineTags: Set<string> = new Set('a b cite code del em i kbd mark span strong sub sup u'.split(' '))
