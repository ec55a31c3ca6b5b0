import type { PhrasingContent } from 'mdast'
import type { Syntax } from './syntax.ts'

/** An image keeps only the text of its label. A caption needs its markup, and in text `\{{a}}` and `{{a}}` look alike. */
export const imageLabelSyntax: Syntax = [
  {},
  {
    exit: {
      labelMarker() {
        const [image, label] = this.stack.slice(-2)
        if (image?.type === 'image' && label?.type === 'fragment') {
          image.data = { alt: label.children as PhrasingContent[] }
        }
      },
    },
  },
]
