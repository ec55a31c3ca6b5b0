// A figure is drawn once and scaled to its column. At this width and size of type, labels are about 10 pixels high on
// a phone and 17 on a desktop.
export const defaultWidth = 456
export const defaultFontSize = 14

/** How much larger than drawn a figure of the default width may be shown. */
export const enlargement = 1.2

export const fontFamily = 'system-ui, sans-serif'
