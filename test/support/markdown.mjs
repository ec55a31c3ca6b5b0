export const fence = (info, ...lines) => [`\`\`\`${info}`, ...lines, '```'].join('\n')
export const cell = (...lines) => fence('ts', ...lines)
export const frontMatter = (...lines) => ['---', ...lines, '---'].join('\n')
export const lesson = (...blocks) => `${blocks.join('\n\n')}\n`
