import fc from 'fast-check'
import { afterAll, expect, test, vi } from 'vitest'
import { parseDate } from '../../build/executor/worker/parse-date.ts'

vi.stubEnv('TZ', 'UTC')
afterAll(() => vi.unstubAllEnvs())

const oneOf = fc.constantFrom
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''))
const small = oneOf('0', '1', '03', '5', '09', '12', '13', '24', '29', '31', '32', '59', '60', '99')
const year = oneOf('2024', '1999', '0099', '24', '68', '+012345', '20240305')
const month = fc.oneof(small, oneOf('Mar', 'march', 'SEPT', 'Feb.'))
const mark = oneOf('-', '/', '.', ' ', ', ')
const day = fc.oneof(
  joined(year, oneOf('-03-05', '-02-30', '-12', '')),
  joined(year, mark, month, mark, small),
  joined(month, mark, small, mark, year),
  joined(small, mark, month, mark, year),
  joined(month, mark, year),
)
const time = joined(
  oneOf(' ', 'T', ', ', ' at '),
  small,
  oneOf(':00', ':30', ':5', ':30:15', ':00:00', ':30:15.5', ':30:15.123456', ':61', ''),
  oneOf('', '', ' AM', 'pm'),
)
const zone = oneOf(
  '',
  '',
  'Z',
  ' UTC',
  ' GMT',
  ' EST',
  ' CET',
  '+02:00',
  ' -0530',
  '+02',
  ' GMT+0100 (CET)',
  ' UTC-7',
  ' ',
)

function agreesWithNode(text) {
  expect(parseDate(text), text).toBe(Date.parse(text))
}

test('a date as people write it is read as Node reads it in UTC', () => {
  const text = joined(oneOf('', '', '', 'Tue, ', ' '), day, fc.oneof(oneOf(''), time), zone)
  fc.assert(fc.property(text, agreesWithNode), { seed: 1, numRuns: 20_000 })
})

test.each(['', 'soon', 'Room 12', '12 apples', 'A1', '10:30', '5th March 2024', '1709634600000', '५ मार्च', '2024-W10'])(
  'so is %j, which is hardly a date',
  agreesWithNode,
)
