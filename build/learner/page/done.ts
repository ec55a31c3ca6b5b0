// Loaded by a lesson that is only read, in a course whose other lessons can be marked as done.
import { addFooter, lessonWork } from './footer.ts'
import { start } from './start.ts'

start(() => addFooter(lessonWork()))
