// Loaded by a page with results whose languages differ in their number marks.
import { showResultMarks } from './result-marks.ts'

const page = document.documentElement

function follow(): void {
  showResultMarks(page.dataset.language)
}

function start(): void {
  follow()
  new MutationObserver(follow).observe(page, { attributeFilter: ['lang'] })
}

if (document.readyState === 'loading') addEventListener('DOMContentLoaded', start)
else start()
