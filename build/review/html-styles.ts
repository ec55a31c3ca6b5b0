import { declarations } from '../theme/colors.ts'

const layout = `
*{box-sizing:border-box}
html{scroll-padding-top:3.5rem}
body{margin:0;background:var(--paper);color:var(--ink);font:1rem/1.55 system-ui,sans-serif;overflow-wrap:anywhere}
header{position:sticky;top:0;z-index:1;display:flex;flex-wrap:wrap;justify-content:end;gap:.4rem .6rem;
  padding:.5rem;background:var(--paper);border-bottom:1px solid var(--line);font-size:.8rem}
header div{display:flex;border:1px solid var(--line);border-radius:.4rem}
label{position:relative;padding:.3rem .5rem;border-radius:.35rem;cursor:pointer}
label:has(:checked){background:var(--accent);color:var(--paper)}
label:has(:focus-visible){outline:2px solid var(--ink);outline-offset:1px}
input{position:absolute;inset:0;width:100%;height:100%;margin:0;opacity:0;cursor:inherit}
main{max-width:72rem;margin:auto;padding:0 1rem 4rem}
h1{margin-bottom:0}
h2{margin-top:2.5rem;padding-top:1.25rem;border-top:1px solid var(--line);font-size:1.3rem}
h3{margin:1.75rem 0 .5rem;font-size:1rem}
a{color:var(--accent)}
small,figcaption,thead{color:var(--muted);font-size:.85rem;font-weight:400}
.notice{padding:.6rem 1rem;border-radius:.4rem;background:var(--highlight)}
del,ins{padding:0 .2em;border-radius:.2em}
del{color:var(--bad);background:color-mix(in srgb,var(--bad) 9%,var(--paper))}
ins{color:var(--good);background:color-mix(in srgb,var(--good) 9%,var(--paper));text-decoration:none;font-weight:600}
table{margin-bottom:1.5rem;border-collapse:collapse;font-variant-numeric:tabular-nums}
th,td{padding:.35rem 0 .35rem min(2rem,2.5vw);border-bottom:1px solid var(--line);text-align:right}
th:first-child{padding-left:0;text-align:left}
thead{white-space:nowrap}
tbody th,pre,code{font:.875rem/1.5 ui-monospace,monospace}
td del{text-decoration:none}
.short{white-space:nowrap}
@media(max-width:40rem){
  table,thead,tbody{display:block;font-size:.875rem}
  tr{display:flex;flex-wrap:wrap;gap:.15rem .5rem;padding:.4rem 0;border-bottom:1px solid var(--line)}
  th,td{flex:1 1 0;padding:0;border:0}
  td:has(>:not(.short)){flex-basis:100%;text-align:left}
  th:first-child{flex-basis:100%}
  thead th:first-child{position:absolute;clip-path:inset(50%)}
}
blockquote{max-width:46rem;margin:1rem 0;padding-left:1rem;border-left:3px solid var(--line)}
blockquote p{margin:0}
pre{margin:0;padding:.5rem 0;overflow-x:auto;border-radius:.4rem;background:var(--surface)}
code{display:grid}
code>*{padding:0 .75rem;border-radius:0;font:inherit;text-decoration:none}
.panes{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,24rem),1fr));gap:1rem;margin-top:.5rem}
figure{margin:0}
img{max-width:100%;vertical-align:top}
.light{display:var(--if-light)}
.dark{display:var(--if-dark)}
.pair>small,.underlay,body:has(#overlaid:checked) .pair figure:first-child{display:none}
body:has(#overlaid:checked) .pair{grid-template-columns:minmax(0,1fr);gap:0;isolation:isolate;background:var(--paper)}
body:has(#overlaid:checked) .pair>small{display:block;grid-row:1}
body:has(#overlaid:checked) .pair figure{grid-area:2/1}
body:has(#overlaid:checked) .pair figcaption{display:none}
body:has(#overlaid:checked) .underlay{display:block;filter:grayscale(1);opacity:.6}
body:has(#overlaid:checked) .underlay+figure .light{mix-blend-mode:darken;opacity:.8}
body:has(#overlaid:checked) .underlay+figure .dark{mix-blend-mode:lighten;opacity:.8}
`

const dark = declarations('dark')

export const reportStyles =
  `:root{${declarations('light')}}:root:has(#dark:checked){${dark}}` +
  `@media(prefers-color-scheme:dark){:root:has(#auto:checked){${dark}}}${layout}`
