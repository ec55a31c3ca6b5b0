import { GLOBALS, type Kept, type Root } from '../../../cached/kept.ts'
import { ask } from '../channel.ts'
import type { LessonState } from './cell-start.ts'
import { assignedMembers, type Holders, holdersNow, isAuthors } from './holders.ts'

/** What a cached cell's import statements did. A package such as TensorFlow.js takes longer to load than a chart to draw. */
export class Loading {
  readonly #lesson: LessonState
  readonly #before: Holders
  readonly #haveBuiltinsChanged: () => boolean
  #packages: string[] = []
  #globals: Root[] = []

  /** To be made before the imports. */
  constructor(lesson: LessonState) {
    this.#lesson = lesson
    this.#before = holdersNow({}, lesson.imported)
    this.#haveBuiltinsChanged = lesson.builtins.checkpoint()
  }

  end(): void {
    const now = holdersNow({}, this.#lesson.imported)
    this.#globals = assignedMembers(this.#before, now).filter(([holder]) => holder === GLOBALS)
    const added = [...now.keys()].filter((holder) => !this.#before.has(holder) && !isAuthors(holder))
    this.#packages = this.#haveBuiltinsChanged() ? [] : added
  }

  /**
   * A package need not be loaded for a skipped cell if all its exports are `lost`, no stored path starts in it, and it
   * shares no code with another module. The globals that the imports set are then lost too.
   */
  spent(lost: Kept['lost'], pathRoots: Set<string>): Pick<Kept, 'spent' | 'lost'> {
    const { imported } = this.#lesson
    const isUnusable = (specifier: string): boolean => {
      const names = Object.keys(imported.get(specifier) ?? {})
      const lostNames = new Set(lost.flatMap(([holder, name]) => (holder === specifier ? name : [])))
      return names.length > 0 && names.every((name) => lostNames.has(name)) && !pathRoots.has(specifier)
    }
    const changed = this.#globals.some(([, name]) => pathRoots.has(name as string))
      ? []
      : this.#packages.filter(isUnusable)
    const others = [...imported.keys()].filter((specifier) => !changed.includes(specifier))
    if (changed.length === 0 || ask({ type: 'shared', changed, others }).some(Boolean)) return { spent: [], lost }
    for (const specifier of changed) imported.delete(specifier)
    const globals = this.#globals.map((root): Kept['lost'][number] => [
      GLOBALS,
      root[1] as string,
      { kind: 'changed', root },
    ])
    return { spent: changed, lost: [...lost, ...globals] }
  }
}
