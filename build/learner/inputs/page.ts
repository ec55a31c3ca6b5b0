// Loaded in place of `work.js` by a page that has controls.
import { enhanceLesson } from '../page/lesson.ts'
import { start } from '../page/start.ts'
import { awaitReach } from './reach.ts'

start(() => enhanceLesson(awaitReach))
