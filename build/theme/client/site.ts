/** The URL of this script, in `_showwork/`. `document.currentScript` is set only while the script first runs. */
export const script = new URL((document.currentScript as HTMLScriptElement).src)
export const root = new URL('..', script)
