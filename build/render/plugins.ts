import type { Root } from 'hast'
import { raw } from 'hast-util-raw'
import { type PluggableList, type Processor, unified } from 'unified'
import { VFile } from 'vfile'
import { pluginFailure, pluginMessages } from '../lesson/plugins.ts'
import type { Reading } from '../lesson/reading.ts'

const processors = new WeakMap<PluggableList, Processor>()

/** Plugins expect elements throughout, so the HTML that is already written is parsed for them. */
export async function runPlugins(
  tree: Root,
  plugins: PluggableList,
  { file, source, diagnostics }: Reading,
): Promise<Root> {
  const parsed = raw(tree) as Root
  try {
    const processor = processors.get(plugins) ?? unified().use(plugins).freeze()
    processors.set(plugins, processor)
    const document = new VFile({ path: file, value: source })
    const result = (await processor.run(parsed, document)) as Root
    diagnostics.push(...pluginMessages(document, file))
    return result
  } catch (thrown) {
    diagnostics.push(pluginFailure('rehypePlugins', file, thrown))
    return tree
  }
}
