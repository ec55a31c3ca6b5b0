// For a lesson with a table of many columns.
import { splitTablesWhenPrinted } from './wide-tables.ts'

splitTablesWhenPrinted()
