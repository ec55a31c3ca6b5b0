const rightToLeft =
  /^(?:ar|ckb|dv|fa|he|ks|ps|sd|syr|ug|ur|yi)\b(?!-(?:deva|latn))|-(?:adlm|arab|hebr|nkoo|rohg|syrc|thaa)\b/i

/** The blocks that Unicode keeps for scripts that run from right to left. */
const rightToLeftLetter =
  /[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u

export function direction(lang: string): 'ltr' | 'rtl' {
  return rightToLeft.test(lang) ? 'rtl' : 'ltr'
}

/** A text need not be in its page's script: an Arabic course may lie in a folder with an English name. */
export function textDirection(text: string, lang: string): 'ltr' | 'rtl' | 'auto' {
  if (!rightToLeftLetter.test(text)) return 'ltr'
  return direction(lang) === 'rtl' ? 'rtl' : 'auto'
}
