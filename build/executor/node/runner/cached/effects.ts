import path from 'node:path'
import { type FileInputKind, fileFingerprint, type Input } from '../../../../shared/inputs.ts'
import { projectPath } from '../../../../shared/paths.ts'
import type { Explanation } from '../../../program.ts'
import type { Untracked } from '../../protocol.ts'
import { packageOf } from '../bundle-scripts.ts'
import { markUntracked, type Session, session, unobserved } from '../session.ts'
import { framesOf } from '../stack.ts'
import { usesUntracedFiles } from './refusals.ts'

/** What a lesson's cached cells, and the cells above them, do outside of their variables. */
export class Effects {
  /** Whether a cell above may give other results from the same inputs. */
  isImpureAbove = false
  readonly #root: string
  #isInCell = false
  /** Native code that is loaded above may be called in the cell. */
  #untraced: Untracked | undefined
  /** By kind and name: what the cell has read since the cells above may have written it, as it was then. */
  readonly #read = new Map<string, Input>()
  readonly #written = new Set<string>()

  constructor(current: Session) {
    this.#root = current.job.root
    current.excuses = (reason) => this.#excuses(reason)
    current.log.listener = {
      read: (kind, name) => {
        const key = `${kind} ${name}`
        if (this.#isInCell && this.isImpureAbove && !this.#read.has(key)) this.#read.set(key, this.#now(kind, name))
      },
      write: (file) => this.#isInCell && this.#written.add(projectPath(this.#root, file)),
    }
  }

  begin(): void {
    this.#isInCell = true
    this.#read.clear()
    this.#written.clear()
  }

  /** `files` must be as they are now, or were when read, for the cell to be skipped. */
  summary(): { files: Input[]; writes: boolean; refusal?: Explanation } {
    const read = [...this.#read.values()].filter(([, name]) => !this.#written.has(name))
    const files = [...read, ...[...this.#written].map((name) => this.#now('content', name))]
    const refusal = this.#untraced && usesUntracedFiles(this.#untraced.text)
    return { files, writes: this.#written.size > 0, refusal }
  }

  areAsStored(files: Input[]): boolean {
    return files.every(([kind, name, fingerprint]) => this.#now(kind as FileInputKind, name)[2] === fingerprint)
  }

  /** If the cell `writes`, every build must reach it, to see that its files are still there. */
  end(writes: boolean): void {
    this.#isInCell = false
    if (writes) markUntracked('writes a file')
  }

  #excuses(reason: Untracked): boolean {
    if (reason.kind === 'native' || (reason.kind === 'subprocess' && this.#isInCell)) this.#untraced ??= reason
    if (this.#isInCell) return reason.kind === 'impure'
    this.isImpureAbove ||= reason.kind !== 'impure' || !this.#isPackageLoading()
    return false
  }

  /** Many packages read the clock as they load, and not for any result. */
  #isPackageLoading(): boolean {
    const [caller] = session()?.importing ? framesOf(new Error()) : []
    return caller !== undefined && packageOf(caller) !== undefined
  }

  #now(kind: FileInputKind, name: string): Input {
    const root = this.#root
    return [kind, name, unobserved(() => fileFingerprint(kind, path.resolve(root, name), root))]
  }
}
