export * from './markdown.mjs'
