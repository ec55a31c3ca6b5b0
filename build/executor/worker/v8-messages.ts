// Rewrites Firefox's and WebKit's common error messages as V8's, which published errors have and `explain` reads.
import type { AnyNode } from 'acorn'

/** The code at which an error arose, for what an engine's message leaves out. */
export interface Site {
  /** The innermost node of this type around it. */
  find<Type extends AnyNode['type']>(type: Type): Extract<AnyNode, { type: Type }> | undefined
  quote(node: AnyNode | undefined): string | undefined
}

type Rewording = [pattern: RegExp, inV8: (groups: string[], site: Site) => string | undefined]

const unknown = ([name]: string[]): string => `ReferenceError: ${name} is not defined`
const early = (name: string | undefined): string | undefined =>
  name && `ReferenceError: Cannot access '${name}' before initialization`
const notIterable = ([name = 'object']: string[]): string => `TypeError: ${name} is not iterable`
const overflow = (): string => 'RangeError: Maximum call stack size exceeded'

function missing(value: string | undefined, key: string | undefined, { find, quote }: Site): string {
  const target = find('AssignmentExpression')?.left
  const isSetting = target?.type === 'MemberExpression' && quote(target.property) === key
  const [verb, doing] = isSetting ? ['set', 'setting'] : ['read', 'reading']
  return `TypeError: Cannot ${verb} properties of ${value}${key ? ` (${doing} '${key}')` : ''}`
}

const spiderMonkey: Rewording[] = [
  [/^ReferenceError: assignment to undeclared variable (.+)/, unknown],
  [/^ReferenceError: can't access lexical declaration '(.+)' before/, ([name]) => early(name)],
  [/^TypeError: invalid assignment to const /, () => 'TypeError: Assignment to constant variable.'],
  [/^TypeError: can't access property Symbol\.iterator, (.+) is /, notIterable],
  [
    /^TypeError: can't access property "?(.*?)"?(?:, .* is| of) (undefined|null)$/s,
    ([key, value], site) => missing(value, key, site),
  ],
  [/^InternalError: too much recursion$/, overflow],
]

const javaScriptCore: Rewording[] = [
  [/^ReferenceError: Can't find variable: (.+)/, unknown],
  [
    /^ReferenceError: Cannot access (?:uninitialized variable|'(.+)' before initialization)\.$/,
    ([name], { find }) => early(name ?? find('Identifier')?.name),
  ],
  [
    /^TypeError: (undefined|null) is not an object \(evaluating '.*?(?:\.([^.[\]\s]+)|\[(\d+)\])?(?: = .*)?'\)$/s,
    ([value, name, index], site) => missing(value, name ?? index, site),
  ],
  [
    /^TypeError: (?:undefined is not a function \(near |Spread syntax requires |.+ (?:of|=) \S+ is not a function\. )/,
    notIterable,
  ],
  [/^(TypeError: .+? is not a function)\. \(In '/s, ([start]) => start],
  [/^RangeError: Maximum call stack size exceeded\.$/, overflow],
]

/** `text` is an error's name and message. Returns nothing if it needs no rewording, or none is known. */
export function inV8Words(text: string, site: Site): { name: string; message: string } | undefined {
  for (const [pattern, inV8] of [...spiderMonkey, ...javaScriptCore]) {
    const match = pattern.exec(text)
    const [name, ...message] = (match && inV8(match.slice(1), site))?.split(': ') ?? []
    if (name) return { name, message: message.join(': ') }
  }
  return undefined
}
