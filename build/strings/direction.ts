const rightToLeft =
  /^(?:ar|ckb|dv|fa|he|ks|ps|sd|syr|ug|ur|yi)\b(?!-(?:deva|latn))|-(?:adlm|arab|hebr|nkoo|rohg|syrc|thaa)\b/i

export function direction(lang: string): 'ltr' | 'rtl' {
  return rightToLeft.test(lang) ? 'rtl' : 'ltr'
}
