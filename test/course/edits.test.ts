import { describe, expect, test } from 'vitest'
import { play } from './play.ts'

describe('teach a filter', () => {
  const addJunk = (message) => ['const junk = [', `const junk = ['${message}',`]
  const pancakes = "  'grandpa made pancakes for lunch',\n"

  test('a typed message is judged by its words, whatever stands between them', async () => {
    const messages = ['', '?!', 'SECRET,coins!!', '<b>lunch</b> {{x}}', 'a '.repeat(1000)]
    const results = await play(
      'teach-a-filter',
      [],
      messages.map((message) => ({ message })),
    )
    expect(results.map(({ values }) => `${values.my_junk} ${values.my_friendly} ${values.my_answer}`)).toEqual([
      '0 0 fine',
      '0 0 fine',
      '4 0 spam',
      '0 2 fine',
      '0 0 fine',
    ])
  })

  test.each(['Free gems!', 'Free Robux!', 'मुफ़्त इनाम।'])('%s sneaks past until it is taught', async (message) => {
    const [before] = await play('teach-a-filter', [], [{ message }])
    const [after] = await play('teach-a-filter', [addJunk(message)], [{ message }])
    expect([before.values.my_answer, after.values.my_answer, after.values.my_junk]).toEqual(['fine', 'spam', '2'])
  })

  test('the prose follows the example about Grandpa', async () => {
    const edit = ['const friendly = [', "const friendly = ['grandpa hid a secret gift',"]
    const [{ values, falseClaims }] = await play('teach-a-filter', [edit])
    expect(values).toMatchObject({ third_answer: 'fine', grandpa_junk: '3', grandpa_friendly: '5' })
    expect(falseClaims).toEqual(["The filter is wrong about Grandpa's gift"])
  })

  test('a bad teacher makes pancakes spam', async () => {
    const settings = [{ message: 'I made pancakes' }]
    const [before] = await play('teach-a-filter', [], settings)
    const [after] = await play('teach-a-filter', [[pancakes, ''], addJunk('grandpa made pancakes for lunch')], settings)
    expect([before.values.my_answer, after.values.my_answer]).toEqual(['fine', 'spam'])
  })

  test('other messages and an empty pile leave the hidden code working', async () => {
    const [{ values, printed }] = await play('teach-a-filter', [
      ['const messages = [', "const messages = ['Lunch!']\nconst unused = ["],
      ['const junk = [', 'const junk = []\nconst gone = ['],
    ])
    expect(printed).toContain('Lunch!\n  junk 0, friendly 2: fine')
    expect(values).toMatchObject({ n_junk: '0', first_answer: 'fine' })
  })
})

describe('the arms race', () => {
  const lessMail = ['length: 8000', 'length: 500']
  const numbersIn = (text, pattern) => [...text.matchAll(pattern)].map(([, number]) => Number(number))

  /** How far the lines go beyond the outermost lines of the grid, in the picture's units. */
  function overshoot(svg) {
    const grid = numbersIn(svg.match(/aria-label="y-grid".*?<\/g>/s)[0], /y1="([-\d.]+)"/g)
    const heights = numbersIn(svg.match(/aria-label="line".*?<\/g>/gs).join(''), /[ML][-\d.]+,([-\d.]+)/g)
    return Math.max(0, Math.min(...grid) - Math.min(...heights), Math.max(...heights) - Math.max(...grid))
  }

  test('the rules and the spammer can be set together', async () => {
    const [first, best, last] = await play(
      'arms-race',
      [],
      [
        { n_rules: 1, notices: 1 },
        { n_rules: 18, notices: 0 },
        { n_rules: 60, notices: 1 },
      ],
    )
    expect(first.values).toMatchObject({ static_final: '65.5%', words_replaced: '0', adaptive_final: '65.4%' })
    expect(best.values).toMatchObject({ static_final: '94.2%', words_replaced: '0' })
    // Every harmful bar is faint here, and its swatch must not be.
    expect(best.figures.worth).toMatch(/<rect[^>]*fill-opacity="0.35"/)
    expect(best.figures.worth).not.toMatch(/<path[^>]*fill-opacity/)
    expect(best.values.last_rule_did).toMatch(/^added/)
    expect(best.falseClaims).toEqual(['This spammer clearly holds the score down, and the filter gains ground later'])
    expect(last.values).toMatchObject({ static_peak_at: '18', words_replaced: '58' })
    expect(last.values.last_rule_did).toMatch(/^took away/)
  })

  test.each([
    ['spamRate = 0.4', 'spamRate = 0.8'],
    ['spamRate = 0.4', 'spamRate = 0.05'],
    ['spamRate = 0.4', 'spamRate = 0'],
    ['spamRate = 0.4', 'spamRate = 1'],
    ['rounds = 60', 'rounds = 1'],
    ['rounds = 60', 'rounds = 20'],
    ['rounds = 60', 'rounds = 400'],
    ['numbers(0, 40)', 'numbers(0, 5)'],
    ['numbers(0, 40)', 'numbers(0, 200)'],
    ['bait.length, 300', 'bait.length, 10'],
    ['[0, 0.25, 0.5, 0.75, 1]', '[0.9]'],
    ['round + 2', 'round'],
    ['length: 500', 'length: 1'],
  ])('%s may become %s, and the lines stay in the frame', async (before, after) => {
    const results = await play('arms-race', [lessMail, [before, after]], [{}, { n_rules: 60, notices: 0 }])
    expect(results.map(({ figures }) => overshoot(figures['two-worlds']))).toEqual([0, 0])
  })
})

describe('rules for digits', () => {
  test('its three inputs can be set together', async () => {
    const [published, lowest] = await play('rules-for-digits', [], [{}, { threshold: 16, rule_size: 5, cut: 60 }])
    expect(Number(lowest.values.misread)).toBeGreaterThan(Number(published.values.misread))
    expect(lowest.values.zeros_with_hole).toBe('0%')
  })

  const addFeature = (code) => ["    'all ink':", `    mine: ${code},\n    'all ink':`]

  test("a reader's own feature can be the one to cut, though it is a fraction", async () => {
    const edit = addFeature('inkWhere((p) => p.row === 7 && p.column > 3) / 64')
    const [{ values }] = await play('rules-for-digits', [edit], [{ cut: 0.25 }])
    expect(values).toMatchObject({ best_feature_1v7: 'mine', cut: '0.25' })
  })

  test.each([
    ['a constant', addFeature('1'), '11'],
    ['a ratio that may have no value', addFeature('pixels[1].ink / pixels[2].ink'), '11'],
    ['one feature fewer', ["    height: inked('row').length,\n", ''], '9'],
    ['ranges that leave nothing out', ['0.1), quantile(values, 0.9)', '0), quantile(values, 1)'], '10'],
    ['ranges of one value', ['0.1), quantile(values, 0.9)', '0.5), quantile(values, 0.5)'], '10'],
    ['longer rules', ['[1, 2, 3, 4, 5].map', '[1, 2, 3, 4, 5, 10].map'], '10'],
    ['another pair', ['leastOverlap(2, 4)', 'leastOverlap(3, 8)'], '10'],
  ])('it survives %s', async (_, edit, features) => {
    const [{ values }] = await play('rules-for-digits', [edit])
    expect(values.n_features).toBe(features)
  })
})

describe('the first classifier', () => {
  test('training on the birthday message breaks the claims that the prose rests on', async () => {
    const edit = [
      "'Choir practice is moved to Monday',",
      "'Choir practice is moved to Monday', 'Your birthday parcel is here',",
    ]
    const [{ values, falseClaims }] = await play('first-classifier', [edit])
    expect(values).toMatchObject({ test_accuracy: '90%', false_alarms: '0' })
    expect(falseClaims).toEqual([
      'Every test message is new',
      'The birthday parcel is a false alarm',
      'The model has met your and parcel only in spam',
      'The model has never met the word birthday',
    ])
  })

  test.each([
    ['[100, 10, 1, 0.01]', 0],
    ['[0, 1]', 2],
    ['[1]', 3],
  ])('smoothing may be %s', async (list, broken) => {
    const [{ falseClaims }] = await play('first-classifier', [['[0.01, 1, 100]', list]])
    expect(falseClaims).toHaveLength(broken)
  })

  test("a reader's own messages may have no known word", async () => {
    const [{ printed }] = await play('first-classifier', [["['Collect your new phone now']", "['', 'इनाम']"]])
    expect(printed).toContain('WRONG: इनाम')
  })
})

describe('the capstone', () => {
  test('making the slip for real leaves no accuracy to lose', async () => {
    const slip = ['text.toLowerCase().match(/[\\p{L}\\p{M}]+/gu) ?? []', "text.split(' ')"]
    const [{ values, falseClaims }] = await play('capstone', [slip])
    expect(values.accuracy).toBe(values.accuracy_uncleaned)
    expect(falseClaims).toContain('Without cleaning, accuracy falls')
  })

  test('a test set without the message in capitals is noticed', async () => {
    const edit = ['const unseen: Example[] = [', "const unseen: Example[] = [['Tea?', 'ham']]\nconst unused = ["]
    const [{ falseClaims }] = await play('capstone', [edit])
    expect(falseClaims).toContain('Without cleaning, the message in capitals matches nothing')
  })

  test('a Hindi example among the first ones is noticed', async () => {
    const edit = ['const examples: Example[] = [', "const examples: Example[] = [['तुरंत भेजें', 'spam'],"]
    const [{ falseClaims }] = await play('capstone', [edit])
    expect(falseClaims).toEqual(['The first detector knows no word of the Hindi messages'])
  })
})
