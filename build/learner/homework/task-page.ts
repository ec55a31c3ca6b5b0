// Loaded by a page that has an exercise without code.
import { startAfterWork } from './start.ts'
import { enhanceTasks } from './task.ts'

startAfterWork(enhanceTasks)
