// Loaded by a page that has a quiz which asks for a number.
import { enhanceNumberQuizzes } from './number-quiz.ts'
import { startAfterWork } from './start.ts'

startAfterWork(enhanceNumberQuizzes)
