// Loaded by a course's practice page.
import { addProgress } from './practice-progress.ts'
import { start } from './start.ts'

start(addProgress)
