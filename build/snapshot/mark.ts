// The first line of every snapshot file. Users keep these in their repositories, so they can never change.
export const yamlMark = '# Showwork snapshot. Do not edit: `showwork build` writes it.'
export const svgMark = '<!-- Showwork snapshot. Do not edit: `showwork build` writes it. -->'

/** Whether Showwork wrote this file, and so may replace or delete it. The start of the text is enough. */
export function isSnapshot(text: string): boolean {
  // A merge conflict in a file that both branches added can push the mark down a line.
  return /^\ufeff?(?:<{7} .*\r?\n)?(?:#|<!--) Showwork snapshot\. /.test(text)
}
