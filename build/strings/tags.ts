export function isLanguageTag(value: unknown): boolean {
  return typeof value === 'string' && /^[a-z]{2,3}([-_][a-z\d]{2,8})*$/i.test(value)
}

/** The one spelling of `pt-BR`, `pt_BR` and `pt-br`. */
export function plainTag(tag: string): string {
  return tag.toLowerCase().replaceAll('_', '-')
}
