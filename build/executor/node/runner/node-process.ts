/** The real `process`. While a lesson runs, the global is that lesson's own, from `createProcess`. */
export const nodeProcess: NodeJS.Process = process
