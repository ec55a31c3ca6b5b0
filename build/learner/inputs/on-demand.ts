import type { ScriptWords } from '../../strings/script-words.ts'
import type { Controls, FollowingLesson } from '../page/controls.ts'
import type { Parts } from '../page/parts.ts'
import type { Work } from '../page/work.ts'

/** For a page that was published without controls. They are loaded if a reader's edit asks for an input. */
export function controlsOnDemand(
  parts: Parts,
  work: Work,
  words: ScriptWords,
  follow: FollowingLesson['follow'],
): Controls {
  let controls: Controls | undefined

  async function start(...results: Parameters<Controls['show']>): Promise<void> {
    const [part] = await Promise.all([
      parts.shared<typeof import('./main.ts')>('inputs.js'),
      parts.shared('inputs.css'),
    ])
    if (controls) return
    controls = part().startControls({ work, words, actions: async () => ({ prepare() {}, follow }), missed: [] })
    controls.show(...results)
    // The run did not know of the saved settings.
    if (Object.keys(controls.choices().settings).length > 0) await follow()
  }

  return {
    choices: () => controls?.choices() ?? { settings: {}, seed: 0 },
    held: () => controls?.held(),
    show(values, ended) {
      if (controls) controls.show(values, ended)
      else if (ended && [...values.values()].some(({ control }) => control)) start(values, ended).catch(console.error)
    },
    showPublished: (isPublished) => controls?.showPublished(isPublished),
    setWorking: (isWorking) => controls?.setWorking(isWorking),
    reset: () => controls?.reset(),
  }
}
