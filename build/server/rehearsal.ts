import { parseLesson } from '../lesson/parse.ts'
import type { Project } from '../pipeline/project.ts'
import { type Program, programsOf } from '../pipeline/running/programs.ts'
import { type ProgramRunners, runProgram } from '../pipeline/running/run-program.ts'
import { join } from '../pipeline/stages/join.ts'
import { render } from '../pipeline/stages/render.ts'

const text = `# Rehearsal

It *has* {{n}} rows.

\`\`\`ts
const rows: { x: number; y: number }[] = [1, 2, 3].map((x) => ({ x, y: x / 4 }))
console.log(record('n', rows.length, '.1f'))
figure('f', { marks: [Plot.barY(rows, { x: 'x', y: 'y' }), Plot.lineY(rows, { x: 'x', y: 'y' })] }, { alt: 'Rows' })
\`\`\`
`

/**
 * Takes a small lesson through the stages, and drops the result. A runner's first lesson takes several times as long as a
 * later one, and many real lessons retire their runner, so without this each of their saves would wait for a new one.
 */
export async function rehearse(project: Project, runners: ProgramRunners): Promise<void> {
  const defaults = { ...project.defaults, interactive: false }
  const { lesson } = await parseLesson('lessons/_rehearsal.md', text, { defaults, root: project.root })
  const { recording } = await runProgram(project, lesson, programsOf(lesson)[0] as Program, runners)
  // The author's plugins should see no lesson but the author's.
  const plain = { ...project, config: {} }
  await render(plain, (await join(plain, lesson, recording)).joined, { recording, diagnostics: [], inputs: [] })
}
