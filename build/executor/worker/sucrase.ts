export { erase } from '../compile/erase.ts'
