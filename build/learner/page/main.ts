// Loaded by pages on which a learner acts. It stays small: all that runs code is fetched on the first click.
import { enhanceLesson } from './lesson.ts'
import { start } from './start.ts'

start(enhanceLesson)
