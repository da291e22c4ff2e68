// Describes elements, and brings the document into line with a description.
// Text only ever becomes a text node, so nobody's name or chat can be markup.

/**
 * @typedef {{ tag: string, props: Record<string, any>, children: VNode[] } | string} VNode
 * @typedef {VNode | false | null | undefined | Child[]} Child
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Record<string, any>>} */
const drawnWith = new WeakMap();

/**
 * Props are attributes, but for these: `key` keeps an element through changes of order, `on…` are
 * handlers, `vars` are CSS variables, `mounted` is called with a new element, and `live` holds
 * properties such as `value`, which the person can change too.
 * @param {string} selector A tag and its classes, such as "p.faint".
 * @param {Record<string, any>} props
 * @param {Child[]} children
 * @returns {VNode}
 */
export function h(selector, props = {}, ...children) {
  const [tag = "", ...classes] = selector.split(".");
  const names = [...classes, ...(props.class ?? [])].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || null }, children: flat(children) };
}

/**
 * @param {Child[]} children
 * @returns {VNode[]}
 */
function flat(children) {
  return children.flatMap((child) => (Array.isArray(child) ? flat(child) : child ? [child] : []));
}

/**
 * Elements that stay are kept, and with them the focus, a scroll position and half-typed text.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const spare = [...parent.childNodes];
  const pairs = flat(children).map((vnode) => {
    const found = spare.findIndex((node) => matches(node, vnode));
    return { vnode, node: found < 0 ? undefined : spare.splice(found, 1)[0] };
  });
  for (const node of spare) node.remove();
  pairs.forEach(({ vnode, node: kept }, place) => {
    const node = kept ?? create(parent, vnode);
    const there = parent.childNodes[place] ?? null;
    if (there !== node) parent.insertBefore(node, there);
    if (typeof vnode === "string") {
      if (node.textContent !== vnode) node.textContent = vnode;
      return;
    }
    const element = /** @type {HTMLElement} */ (node);
    patch(element, vnode.children);
    applyProps(element, vnode.props);
    if (!kept) vnode.props.mounted?.(element);
  });
}

/**
 * @param {Node} node
 * @param {VNode} vnode
 */
function matches(node, vnode) {
  if (typeof vnode === "string") return node instanceof Text;
  const props = drawnWith.get(node);
  if (!(props && node instanceof Element && node.localName === vnode.tag)) return false;
  return identity(props) === identity(vnode.props);
}

/** @param {Record<string, any>} props */
const identity = (props) => props.key ?? props.class?.split(" ")[0];

/**
 * @param {Element} parent
 * @param {VNode} vnode
 */
function create(parent, vnode) {
  if (typeof vnode === "string") return document.createTextNode("");
  return document.createElementNS(vnode.tag === "svg" ? SVG : parent.namespaceURI, vnode.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, any>} props
 */
function applyProps(element, props) {
  const before = drawnWith.get(element) ?? {};
  drawnWith.set(element, props);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (value === before[name] || name === "key" || name === "mounted") continue;
    if (name === "live") Object.assign(element, value);
    else if (name.startsWith("on")) {
      // A handler that happens to return false must not cancel the event.
      Object.assign(element, { [name]: (/** @type {Event} */ event) => void value?.(event) });
    } else if (name === "vars") {
      for (const each of Object.keys({ ...before.vars, ...value })) {
        element.style.setProperty(`--${each}`, value?.[each] ?? "");
      }
    } else if (name.startsWith("aria-") && typeof value === "boolean") {
      element.setAttribute(name, String(value));
    } else if (value === null || value === undefined || value === false) {
      element.removeAttribute(name);
    } else element.setAttribute(name, value === true ? "" : value);
  }
}

/**
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const find = (selector) => document.querySelector(selector);
