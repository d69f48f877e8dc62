// Most of a screen is the same after a click. This parses only the parts that are not: a large
// element whose markup was in the last redraw is left empty, until somebody needs what is in it.

const TAG = /<svg\b[^]*?<\/svg>|<(\/?)(article|aside|button|details|div|footer|header|li|nav|ol|section|span|ul)\b[^>]*>/g;
const LATER = / data-later="([^"]*)"/;
const LARGE = 150;
const MARK = "data-hg-part";

export const markups = new WeakMap(); // of each large element, as Python wrote it
const hollow = new WeakSet();

// The large elements, outermost first. Python escapes any angle bracket that is not part of a tag.
function partsOf(html) {
  const [parts, open] = [[], []];
  for (const { 0: tag, 1: closes, 2: name, index } of html.matchAll(TAG)) {
    if (name && !closes) parts.push(open[open.push({ name, tag, start: index, inside: index + tag.length }) - 1]);
    else if (name && open.at(-1)?.name !== name) return [];
    else if (name) Object.assign(open.pop(), { end: index, after: index + tag.length });
  }
  const large = parts.filter((part) => part.after - part.start > LARGE);
  for (const part of large) part.markup = html.slice(part.start, part.after);
  return large;
}

// Sets the contents of `element`. Returns the markups that the next redraw may leave out.
// `later` holds the `data-later` names of other parts that are not needed yet.
export function parse(element, html, known = new Set(), later = new Set()) {
  const parts = partsOf(html);
  let [text, at] = ["", 0];
  parts.forEach((part, number) => {
    if (part.start < at) return;
    part.isLeftOut = known.has(part.markup) || later.has(LATER.exec(part.tag)?.[1]);
    text += `${html.slice(at, part.inside - 1)} ${MARK}="${number}">${part.isLeftOut ? "<!---->" : ""}`;
    at = part.isLeftOut ? part.end : part.inside;
  });
  element.innerHTML = text + html.slice(at);
  for (const node of (element.content ?? element).querySelectorAll(`[${MARK}]`)) {
    const { markup, isLeftOut } = parts[node.getAttribute(MARK)];
    node.removeAttribute(MARK);
    markups.set(node, markup);
    if (isLeftOut) hollow.add(node);
  }
  return new Set(parts.map((part) => part.markup));
}

// Gives a hollow element its contents.
export function fill(node) {
  const markup = hollow.delete(node) && markups.get(node);
  if (markup) parse(node, markup.slice(markup.indexOf(">") + 1, markup.lastIndexOf("<")));
}

export function filled(node) {
  for (const each of [node, ...(node.querySelectorAll?.("*") ?? [])]) fill(each);
  return node;
}
