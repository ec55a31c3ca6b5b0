const fence = '```'

/** Its claims hold whatever the seed. Compiling the package builds it, which fills V8's code cache with what it uses. */
export const lesson = `---
title: Why seven?
description: Two dice, {{rolls}} rolls, and the total that comes up most.
---

Roll two dice and add them up. In {{rolls}} rolls, the total was seven {{sevens}} of the time.
Each number in that sentence comes from the code below: change the code, and the sentence follows.

## Roll the dice

A \`ts\` fence is a cell. \`record\` names a value for the prose, and \`rng\` gives the same random numbers on every run.

${fence}ts
//| caption: Roll two dice many times
const random = rng(1)
const rolls = record('rolls', 6000, ',')
const totals = Array.from({ length: rolls }, () => random.randint(1, 6) + random.randint(1, 6))
console.log('The first totals:', totals.slice(0, 10).join(' '))
${fence}

## Count the totals

Of the $6^2$ ways that the dice can land, six make seven and only one makes two. @fig-totals has that shape.

${fence}ts
const shares = Array.from({ length: 11 }, (_, index) => {
  const total = index + 2
  const seen = totals.filter((rolled) => rolled === total).length / rolls
  return { total, seen, expected: (6 - Math.abs(total - 7)) / 36 }
})
record('sevens', shares[5].seen, '.1%')

figure(
  'totals',
  { y: { percent: true, label: 'Rolls (%)' }, marks: [Plot.barY(shares, { x: 'total', y: 'seen' })] },
  { caption: 'How often each total came up.', alt: 'The bars rise from two to seven, then fall to twelve.' },
)
table(shares.slice(3, 8), { caption: 'The commonest totals.', format: { seen: '.1%', expected: '.1%' } })
${fence}

## Watch the average settle

After all the rolls the average total is {{average}}, or {{average:.0f}} to the nearest whole number.

${fence}ts
//| code-fold: true
const mean = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length
const averages = Array.from({ length: 60 }, (_, step) => {
  const count = Math.ceil(((step + 1) * rolls) / 60)
  return { rolls: count, average: mean(totals.slice(0, count)) }
})
const average = record('average', mean(totals), '.2f')

figure(
  'average',
  { marks: [Plot.ruleY([7], { strokeDasharray: '4 3' }), Plot.lineY(averages, { x: 'rolls', y: 'average' })] },
  { caption: 'The average total so far.', alt: 'The line wanders at first, then stays close to seven.' },
)
${fence}

## Say what must stay true

A \`claim\` is a statement that the prose relies on. If it ever turns false, the build fails.

${fence}ts
claim('Seven comes up more often than two', shares[5].seen > shares[0].seen)
claim('The average total is close to seven', Math.abs(average - 7) < 0.25)
${fence}

:::tip[Try it]
Change 6000 to 100, build, and run \`showwork check --seeds 20\`. It shows which numbers moved, and which claim holds only by luck.
:::
`
