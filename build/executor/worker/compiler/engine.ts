import type * as link from '../page.ts'

/** The engine's `page.ts`, since this part would have a copy that no page writes to. */
export const engine = {} as Pick<typeof link, 'page' | 'part' | 'parts'>
