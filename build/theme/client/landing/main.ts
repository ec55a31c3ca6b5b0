// Loaded each time a reader follows a value or a search result.
import { script } from '../site.ts'
import { endLanding } from './marks.ts'
import { showValue } from './value.ts'
import { showWords } from './words.ts'

const sought = new URLSearchParams(script.hash.slice(1))
const { hash } = location
const target = document.getElementById(decodeURIComponent(hash.slice(1)))
let hasMovedOn = false

function land(): void {
  if (hasMovedOn) return
  endLanding()
  // As a page loads, Firefox goes back to the fragment that it was opened with.
  if (target && !document.querySelector(':target')) location.replace(hash)
  const [value, words] = [sought.get('value'), sought.get('words')]
  // Another lesson's key has that lesson's path before it.
  if (value && target?.matches('.cell')) showValue(value.slice(value.lastIndexOf('#') + 1), target)
  else if (words) showWords(words.split(' '), target)
}

/** By then WebKit has made its own jump to the fragment, and laid out what was unfolded. */
function landAfterPaint(): void {
  requestAnimationFrame(() => setTimeout(land))
}

// A page's opening has no anchor, and so leaves a bare `#`.
if (location.href.endsWith('#')) history.replaceState(null, '', location.href.slice(0, -1))
land()
landAfterPaint()
// Until then, pictures move the text, and a saved edit may replace the code.
addEventListener('load', landAfterPaint)
for (const type of ['wheel', 'pointerdown', 'keydown'])
  addEventListener(type, () => (hasMovedOn = true), { once: true, passive: true })
