/** Data as a classic script, which unlike JSON a page can load from `file://`. It has the form of a browser part. */
export function dataScript(data: unknown): string {
  return `document.currentScript.delivery=()=>JSON.parse(${JSON.stringify(JSON.stringify(data))})\n`
}
