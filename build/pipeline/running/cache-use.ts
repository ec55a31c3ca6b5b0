/**
 * `renew` and `ignore` run every lesson, and `renew` also replaces what is stored of cached cells. `only` runs none, and
 * also accepts results that a build would not trust.
 */
export type CacheUse = 'use' | 'renew' | 'ignore' | 'only'

export const runsAfresh = (cache: CacheUse | undefined): boolean => cache === 'renew' || cache === 'ignore'
