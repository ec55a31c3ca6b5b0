/** Whether converting this integer to a double would lose digits. Round numbers, such as 21000000000000000, survive. */
export function isLongInteger(text: string): boolean {
  return text.length > 15 && /^[-+]?\d+$/.test(text) && !Number.isSafeInteger(+text) && !/^[-+]?\d{12}0*$/.test(text)
}
