/**
 * As it loads, lodash asks Node's internals about types and times its own calls, to skip some bookkeeping when they
 * come very fast. Neither can change a result, yet either would make every lesson that imports it run on every build.
 */
export function withoutLodashProbes(code: string, file: string): string {
  if (!/(?:^|\/)node_modules\/lodash[^/]*\//.test(file)) return code
  return code
    .replace('nativeNow = Date.now', 'nativeNow = () => NaN')
    .replace("freeProcess && freeProcess.binding && freeProcess.binding('util')", 'undefined')
}
