// Views describe elements with `h`, and `patch` makes the page match. Elements are kept where
// they can be, so a live update disturbs neither focus nor scrolling. A string only ever becomes
// a text node or an attribute's value.

const PROPERTIES = new Set(["value", "checked"]);
const shown = new WeakMap();

/** `h("a.button", {href}, "Text")`. Children may nest; false, null and undefined are dropped. */
export function h(selector, ...rest) {
  const [first] = rest;
  const hasProps = first?.constructor === Object && !("selector" in first);
  const props = hasProps ? rest.shift() : {};
  return { selector, props, children: flatten(rest) };
}

export function patch(parent, views) {
  const wanted = flatten(views);
  const spare = Map.groupBy(parent.childNodes, (node) => identity(shown.get(node)));
  const nodes = wanted.map((view) => spare.get(identity(view))?.shift() ?? create(view));
  for (const unused of spare.values()) unused.forEach((node) => node.remove());
  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    refresh(node, wanted[index]);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/** Reuses the last result while the arguments stay the same. `patch` skips a reused view. */
export function remembered(compute) {
  let last = null;
  return (...inputs) => {
    if (!last || inputs.some((input, index) => input !== last.inputs[index])) {
      last = { inputs, result: compute(...inputs) };
    }
    return last.result;
  };
}

function flatten(views) {
  return views
    .flat(Infinity)
    .filter((view) => view != null && view !== false && view !== "")
    .map((view) => (typeof view === "object" ? view : String(view)));
}

function identity(view) {
  return typeof view === "object" ? `${view.selector} ${view.props.key}` : "text";
}

function create(view) {
  if (typeof view === "string") return document.createTextNode("");
  const [tag, ...classes] = view.selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  return element;
}

function refresh(node, view) {
  const before = shown.get(node);
  if (before === view) return;
  shown.set(node, view);
  if (typeof view === "string") {
    node.data = view;
    return;
  }
  // Children first: a select takes only a value that one of its options has.
  if (view.children.length || node.firstChild) patch(node, view.children);
  for (const name in before?.props) {
    if (!(name in view.props)) assign(node, name, null);
  }
  for (const [name, value] of Object.entries(view.props)) {
    const now = PROPERTIES.has(name) ? node[name] : before?.props[name];
    if (name !== "key" && value !== now) assign(node, name, value);
  }
}

function assign(element, name, value) {
  if (name.startsWith("on") || PROPERTIES.has(name)) element[name] = value;
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
  else if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}
