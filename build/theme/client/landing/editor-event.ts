/** Asks an open editor, which draws only what is in view, to show the lines whose numbers are the event's `detail`. */
export const soughtEvent = 'sw:sought'
