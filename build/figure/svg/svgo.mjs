// svgo's browser build can only be imported. Through this file it can be required, and so evaluated on first use.
export { optimize } from 'svgo/browser'
