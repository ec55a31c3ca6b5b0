import type { Theme } from './figure.ts'

/** The value of each CSS variable that a figure may name, by theme. */
export const palette: Record<Theme, Record<string, string>> = {
  light: {
    '--series-1': '#206cbf',
    '--series-2': '#d96c06',
    '--series-3': '#22a182',
    '--series-4': '#9c1a54',
    '--series-5': '#8b7efc',
    '--series-6': '#6b4e00',
    '--series-7': '#3b2b8a',
    '--series-8': '#5e7180',
    '--ink': '#1f2328',
    '--muted': '#5f6670',
    '--paper': '#fdfcfa',
  },
  dark: {
    '--series-1': '#5aa5f5',
    '--series-2': '#f59638',
    '--series-3': '#70e3c1',
    '--series-4': '#e75c9a',
    '--series-5': '#d3c4ff',
    '--series-6': '#f9ea65',
    '--series-7': '#7f5fdc',
    '--series-8': '#536e6c',
    '--ink': '#e6e4df',
    '--muted': '#9ba1ab',
    '--paper': '#16181d',
  },
}
