// The site's root is the nearest folder above the requested URL from which `page.js` loads.
import { loadScript } from './load.ts'

async function findRoot(folder: URL): Promise<URL | undefined> {
  try {
    await loadScript(new URL('_showwork/page.js', folder))
    return folder
  } catch {
    return folder.pathname === '/' ? undefined : findRoot(new URL('..', folder))
  }
}

addEventListener('DOMContentLoaded', async () => {
  const root = await findRoot(new URL('.', location.href))
  if (!root) return
  for (const name of ['href', 'src']) {
    for (const element of document.body.querySelectorAll(`[${name}]:not([${name}^="#"])`)) {
      element.setAttribute(name, new URL(element.getAttribute(name) as string, root).href)
    }
  }
})
