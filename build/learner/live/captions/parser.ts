// Loaded only once a run gives a caption or a label whose Markdown the build did not see.
import type { PhrasingContent } from 'mdast'
import { parseInline } from '../../../lesson/inline.ts'
import { processorFor } from '../../../lesson/syntax/processor.ts'

export async function parseCaption(text: string, isDefined: (label: string) => boolean): Promise<PhrasingContent[]> {
  return parseInline(text, await processorFor(text, [], true), isDefined)
}
