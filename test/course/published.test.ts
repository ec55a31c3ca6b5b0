import fs from 'node:fs'
import path from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { Project, repository } from '../support/project.ts'

const course = new Project()
const committed = new Project()

beforeAll(() => {
  fs.cpSync(path.join(repository, 'lessons'), course.path('lessons'), { recursive: true })
  fs.cpSync(path.join(repository, 'snapshots'), committed.path('snapshots'), { recursive: true })
  expect(course.succeeds(['build']).stderr).not.toMatch(/warning/i)
})

// The expected values are those of the same experiments in Python 3.13.
test('the arms race gets the published numbers', () => {
  expect(course.values('intro-to-ai/arms-race')).toMatchObject({
    n_mail: '8,000',
    spam_share: '40%',
    vocab_size: '40',
    static_rule1: '65.5%',
    static_rule5: '81.8%',
    static_peak: '94.2%',
    static_peak_at: '18',
    static_final: '89.8%',
    do_nothing: '60%',
    adaptive_rule1: '65.4%',
    words_replaced: '31',
    gap_at_end: '1',
    n_rules: '40',
    marginal_1: '5.5',
    marginal_40: '-0.31',
    // These depend on how ties between equally good rules are broken.
    adaptive_peak: expect.toBeOneOf(['89.2%', '89.3%', '89.5%', '89.7%']),
    adaptive_final: expect.toBeOneOf(['88.9%', '89.0%', '89.2%', '89.3%']),
    marginal_20: expect.toBeOneOf(['-0.24', '0.02']),
  })
})

test('the rules for digits get the published numbers', () => {
  expect(course.values('intro-to-ai/rules-for-digits')).toMatchObject({
    n_digits: '1,797',
    n_pixels: '64',
    n_classes: '10',
    n_features: '10',
    no_rule_fires: '21%',
    rules_contradict: '43%',
    exactly_one_rule: '36%',
    acc_1cond: '2.9%',
    acc_2cond: '14.4%',
    acc_3cond: '21.6%',
    acc_4cond: '23.4%',
    acc_5cond: '24.2%',
    best_rule_acc: '24.2%',
    guessing: '10%',
    overlap_1v7: '81%',
  })
})

test('the committed snapshots are current', () => {
  expect(course.files('snapshots')).toEqual(committed.files('snapshots'))
})

test("the classifier's page names its mistakes only inside folds, so a prediction is not given away", () => {
  const outside = course.page('intro-to-ai/first-classifier').replace(/<(details|pre)\b.*?<\/\1>/gs, '')
  expect(outside).not.toMatch(/birthday|plea/)
})
