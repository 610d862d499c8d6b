// The page is described anew at every change, and `patch` alters only what differs. So a field keeps its focus and
// its caret through a live update. A string is always a text node, and never markup.

const SVG = "http://www.w3.org/2000/svg";
const LIVE = ["value", "checked"];  // their attributes are only defaults
const described = new WeakMap();

/** `h("p.quiet", {lang: "en"}, "text")`. Children may be nested lists; null, false and "" are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = children[0]?.constructor === Object && !children[0].tag;
  const { key, ...props } = hasProps ? children.shift() : {};
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  return { tag, key, props, children };
}

export function patch(parent, children) {
  const wanted = placed(children, "");
  const existing = new Map([...parent.childNodes].map((node) => [described.get(node).place, node]));
  const places = new Set(wanted.map(({ place }) => place));
  for (const [place, node] of existing) if (!places.has(place)) node.remove();
  wanted.forEach((child, at) => {
    const node = existing.get(child.place) ?? create(child.tag, parent);
    update(node, child);
    if (node.contains(document.activeElement)) {
      while (parent.childNodes[at] !== node) parent.append(parent.childNodes[at]);  // to move it would blur it
    } else if (parent.childNodes[at] !== node) {
      parent.insertBefore(node, parent.childNodes[at] ?? null);
    }
  });
}

/** A child is known by its key or its position, which siblings that come and go leave as it is. */
function placed(children, path) {
  return children.flatMap((child, at) => {
    if (Array.isArray(child)) return placed(child, `${path}${at}.`);
    if (!child && child !== 0) return [];
    const node = child.tag ? child : { tag: "#text", text: String(child) };
    return [{ ...node, place: `${path}${node.key === undefined ? at : `=${node.key}`} ${node.tag}` }];
  });
}

function create(tag, parent) {
  if (tag === "#text") return document.createTextNode("");
  const isDrawn = tag === "svg" || parent.namespaceURI === SVG;
  return isDrawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(node, child) {
  const before = described.get(node)?.props ?? {};
  described.set(node, child);
  if (child.tag === "#text") {
    if (node.data !== child.text) node.data = child.text;
    return;
  }
  for (const name of Object.keys({ ...before, ...child.props })) {
    const value = child.props[name];
    if (name.startsWith("on") || LIVE.includes(name)) {
      if (node[name] !== value) node[name] = value;
    } else if (name === "style") {
      Object.assign(node.style, value);  // the Content-Security-Policy forbids the attribute
    } else if (value === undefined || value === null || value === false) {
      node.removeAttribute(name);
    } else if (value !== before[name]) {
      node.setAttribute(name, value);
    }
  }
  patch(node, child.children);
}
