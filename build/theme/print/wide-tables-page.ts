// For a lesson with a table of many columns.
import { fit } from './fit.ts'
import { splitWideTables } from './wide-tables.ts'

addEventListener('beforeprint', splitWideTables)
// The page's own script has fitted the tables as they were before.
addEventListener('beforeprint', fit)
