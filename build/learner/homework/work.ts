import { unsaved } from '../../theme/client/storage.ts'
import { say } from '../page/words.ts'
import { type Work, workOn } from '../page/work.ts'

/** The lesson's saved work. For as long as localStorage refuses any, a warning stands at the end of `home`. */
export function workWarningIn(home: HTMLElement): Work {
  const warning = Object.assign(say('workNotKept'), { className: 'unsaved', role: 'alert' })
  return workOn(document.body.dataset.page as string, () =>
    unsaved.size === 0 ? warning.remove() : warning.isConnected || home.append(warning),
  )
}
