/** The running script, which stands among the theme's files. It is known only while the script first runs. */
export const script = new URL((document.currentScript as HTMLScriptElement).src)
export const root = new URL('..', script)
