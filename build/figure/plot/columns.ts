import { Dot } from '@observablehq/plot'
import { nearest } from '../../shared/nearest.ts'
import { UserError } from '../../shared/user-error.ts'

/** A channel, and the column that it names. */
export type Column = [channel: string, name: string]

const channels = `x x1 x2 y y1 y2 z fx fy r length rotate text title weight value path geometry filter sort color size
  opacity fillOpacity strokeOpacity strokeWidth fill stroke symbol`.split(/\s+/)

/** The columns that the options of a mark or transform name. */
export function namedColumns(options: Record<string, unknown>): Column[] {
  return channels.flatMap((channel): Column[] => {
    const given = options[channel]
    const name = typeof given === 'object' && given !== null && 'value' in given ? given.value : given
    return typeof name === 'string' && isColumn(channel, name) ? [[channel, name]] : []
  })
}

function isColumn(channel: string, name: string): boolean {
  // Trees compute these.
  if (/^(?:node|parent):/.test(name)) return false
  if (!/^(?:fill|stroke|color|symbol)$/.test(channel)) return true
  // Plot knows best whether a string is a colour or a symbol.
  const key = channel === 'symbol' ? channel : 'fill'
  return key in (new Dot([], { [key]: name }) as unknown as { channels: object }).channels
}

/** Plot draws nothing for a column that no row has. Iterators are not checked, since that would consume them. */
export function checkColumns(data: unknown, columns: readonly Column[]): void {
  if (data instanceof Promise) throw new UserError('The data of this mark is a promise.', 'Put `await` before it.')
  if (columns.length === 0) return
  if (isColumnar(data, columns)) {
    throw new UserError(
      'The data of this mark is an object of columns, and Plot takes an array of rows.',
      'Give an object for each row: `data.a.map((a, index) => ({ a, b: data.b[index] }))`.',
    )
  }
  const rows: unknown[] = Array.isArray(data) ? data : data instanceof Set ? [...data] : []
  for (const [channel, name] of columns) {
    if (rows.length === 0 || rows.some((row) => name in Object(row) || name in propertiesOf(row))) continue
    const sample = rows.slice(0, 100).filter((row) => typeof row === 'object' && row && !Array.isArray(row))
    const known = [...new Set(sample.flatMap((row) => Object.keys({ ...(row as object), ...propertiesOf(row) })))]
    throw new UserError(
      `The channel \`${channel}\` names the column "${name}", which its data does not have.`,
      remedy(channel, name, known),
    )
  }
}

function isColumnar(data: unknown, columns: readonly Column[]): boolean {
  const fields = Object(data)
  if (Symbol.iterator in fields || 'length' in fields) return false
  return columns.some(([, name]) => fields[name]?.length >= 0 && typeof fields[name] === 'object')
}

/** A GeoJSON feature's columns. */
function propertiesOf(row: unknown): object {
  const { type, properties } = Object(row)
  return type === 'Feature' ? Object(properties) : {}
}

function remedy(channel: string, name: string, known: string[]): string {
  const meant = nearest(name, known, 2)
  if (meant !== undefined) return `Did you mean "${meant}"?`
  const list = `${known.slice(0, 12).join(', ')}${known.length > 12 ? ', …' : ''}`
  const columns = known.length > 0 ? `The columns are ${list}.` : 'Its rows have no columns.'
  return `${columns} For the same value in every row, write \`${channel}: () => ${JSON.stringify(name)}\`.`
}
