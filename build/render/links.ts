// Until its importers have moved to join/links.ts.
export { Links } from '../join/links.ts'
