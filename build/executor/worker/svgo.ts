export { optimize } from 'svgo/browser'
