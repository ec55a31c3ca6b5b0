// Loaded each time a reader follows a value or a search result.
import { script } from '../site.ts'
import { endLanding } from './marks.ts'
import { showValue } from './value.ts'
import { showWords } from './words.ts'

const sought = new URLSearchParams(script.hash.slice(1))

function land(): void {
  endLanding()
  const target = document.querySelector<HTMLElement>(':target')
  const [value, words] = [sought.get('value'), sought.get('words')]
  // Another lesson's key has that lesson's path before it.
  if (value && target?.matches('.cell')) showValue(value.slice(value.lastIndexOf('#') + 1), target)
  else if (words) showWords(words.split(' '), target)
}

// A page's opening has no anchor, and so leaves a bare `#`.
if (location.href.endsWith('#')) history.replaceState(null, '', location.href.slice(0, -1))
land()
// Until then, pictures move the text, and a saved edit may replace the code.
addEventListener('load', land)
