import type { Theme } from './figure.ts'

/** The value of each CSS variable that a figure may name, by theme. */
export const palette: Record<Theme, Record<string, string>> = {
  light: {
    '--series-1': '#1f6fc4',
    '--series-2': '#d96c06',
    '--series-3': '#11a084',
    '--series-4': '#a3245f',
    '--series-5': '#9a7fe6',
    '--series-6': '#6b4e00',
    '--series-7': '#43308f',
    '--series-8': '#5c6f75',
    '--ink': '#1f2328',
    '--muted': '#5f6670',
    '--paper': '#fdfcfa',
  },
  dark: {
    '--series-1': '#5aa5f5',
    '--series-2': '#f59638',
    '--series-3': '#5fd6b6',
    '--series-4': '#d9608f',
    '--series-5': '#d3c4ff',
    '--series-6': '#f2e35e',
    '--series-7': '#7a62dd',
    '--series-8': '#6f858c',
    '--ink': '#e6e4df',
    '--muted': '#9ba1ab',
    '--paper': '#16181d',
  },
}
