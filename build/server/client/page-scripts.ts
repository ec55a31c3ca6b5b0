// Ends the work of the page's own scripts before an update, and does it again afterwards.
import { enhanceNumberQuizzes } from '../../learner/homework/number-quiz.ts'
import { enhanceTasks } from '../../learner/homework/task.ts'
import { awaitReach } from '../../learner/inputs/reach.ts'
import { addFooter, lessonWork } from '../../learner/page/footer.ts'
import { enhanceLesson } from '../../learner/page/lesson.ts'
import { addProgress } from '../../learner/page/practice-progress.ts'
import { useWords } from '../../learner/page/words.ts'
import type { ScriptWords } from '../../strings/script-words.ts'
import { all, pageData } from '../../theme/client/dom.ts'
import { loadScript } from '../../theme/client/load.ts'
import { addAnchor, addCopyButton, anchored, followReader } from '../../theme/client/prose.ts'
import { showResultMarks } from '../../theme/client/result-marks.ts'
import { abandonWaits, endLifetime } from './lifetime.ts'
import { themeScript } from './reload.ts'
import type { ServedPage } from './served-page.ts'

/** What each of the theme's scripts does beyond `page.js`. */
const starts: Record<string, () => unknown> = {
  'work.js': enhanceLesson,
  'controls.js': () => enhanceLesson(awaitReach),
  'done.js': () => addFooter(lessonWork()),
  'progress.js': addProgress,
}

const scriptOf = ({ document }: ServedPage): string => /\w+\.js(?=\?)/.exec(themeScript(document) ?? '')?.[0] ?? ''

/** The served cells whose editors the reader has opened. */
const edited = new WeakSet<Element>()

async function buttonsAtRest(): Promise<void> {
  while (document.querySelector('.actions > [aria-busy]')) await new Promise((resume) => setTimeout(resume, 10))
}

/** A reader's Run would go on to write its results into the new page. */
export async function stopRun(): Promise<void> {
  for (const stop of all('.doStop:not([hidden])')) stop.click()
  await buttonsAtRest()
}

export function endScripts(page: ServedPage): void {
  if (document.querySelector('.controls')) {
    // On this, they save the latest settings.
    dispatchEvent(new Event('pagehide'))
    abandonWaits()
  }
  endLifetime()
  showResultMarks()
  for (const code of all('[data-cell] .editing'))
    edited.add(page.servedOf(code.closest('[data-cell]') as Element) ?? code)
  for (const added of all('main > *').filter((child) => !page.servedOf(child))) added.remove()
  for (const anchor of all('.with-icon.anchor')) anchor.remove()
  document.body.classList.remove('as-published', 'steady')
  // The room that kept a control in its place.
  document.querySelector('main')?.removeAttribute('style')
  // The learner's work is in storage, from where the script puts it back.
  if (['work.js', 'controls.js'].includes(scriptOf(page)))
    for (const part of all('main > header, main > article, .page-contents', page.document)) page.restoreChildren(part)
}

const previewsScript = (): HTMLScriptElement | null => document.querySelector('head > script[src*="/previews.js"]')
let hasPreviews = !!previewsScript()

/** A script that an update adds does not run. This one lasts through later updates, so it is needed once. */
function startPreviews(): void {
  const script = previewsScript()
  if (script && !hasPreviews) loadScript(new URL(script.src))
  hasPreviews ||= !!script
}

export function startScripts(page: ServedPage): void {
  startPreviews()
  for (const code of all('.prose pre:not(.copyable > *) > code')) addCopyButton(code)
  for (const heading of all(anchored)) addAnchor(heading)
  followReader()
  useWords(pageData<ScriptWords>('sw:words') ?? [])
  starts[scriptOf(page)]?.()
  enhanceTasks()
  enhanceNumberQuizzes()
  // On these, the theme shows the reader's choices, and finds what scrolls and which section is being read.
  for (const type of ['pageshow', 'resize', 'scroll']) dispatchEvent(new Event(type))
}

/** Resolves to whether there were any. */
export async function reopenEditors(page: ServedPage): Promise<boolean> {
  const buttons = all('[data-cell]', page.document)
    .filter((cell) => edited.has(cell))
    .flatMap((cell) => all('.doEdit:enabled', page.liveOf(cell)))
  for (const button of buttons) button.click()
  await buttonsAtRest()
  return buttons.length > 0
}
