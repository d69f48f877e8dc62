// Most of a screen is the same after a click. This parses only the parts that are not: a large
// element whose markup was in the last redraw is left empty, until somebody needs what is in it.

const TAG = /<svg\b[^]*?<\/svg>|<(\/?)(article|aside|button|details|div|footer|header|li|nav|ol|section|span|ul)\b[^>]*>/g;
const LATER = / data-later="([^"]*)"/;
const LARGE = 150;
const MARK = "data-hg-part";

export const parts = new WeakMap(); // of each large element: its `markup` and opening `tag`, as Python wrote them

// The large elements, outermost first. Python escapes any angle bracket that is not part of a tag.
function partsOf(html) {
  const [all, open] = [[], []];
  for (const { 0: tag, 1: closes, 2: name, index } of html.matchAll(TAG)) {
    if (!name) continue;
    if (!closes) {
      const part = { name, tag, start: index, end: 0, markup: "", isHollow: false };
      all.push(part);
      open.push(part);
      continue;
    }
    const part = open.pop();
    if (part?.name !== name) return [];
    part.end = index;
    if (index + tag.length - part.start > LARGE) part.markup = html.slice(part.start, index + tag.length);
  }
  return all.filter((part) => part.markup);
}

// Sets the contents of `element`. Returns the markups that the next redraw may leave out.
// `later` holds the `data-later` names of other parts that are not needed yet.
export function parse(element, html, known = new Set(), later = new Set()) {
  const large = partsOf(html);
  let [text, at] = ["", 0];
  large.forEach((part, number) => {
    if (part.start < at) return;
    const inside = part.start + part.tag.length;
    part.isHollow = known.has(part.markup) || later.has(LATER.exec(part.tag)?.[1]);
    text += `${html.slice(at, inside - 1)} ${MARK}="${number}">${part.isHollow ? "<!---->" : ""}`;
    at = part.isHollow ? part.end : inside;
  });
  element.innerHTML = text + html.slice(at);
  for (const node of (element.content ?? element).querySelectorAll(`[${MARK}]`)) {
    parts.set(node, large[node.getAttribute(MARK)]);
    node.removeAttribute(MARK);
  }
  return new Set(large.map((part) => part.markup));
}

// Gives a hollow element its contents.
export function fill(node) {
  const part = parts.get(node);
  if (!part?.isHollow) return;
  part.isHollow = false;
  parse(node, part.markup.slice(part.tag.length, part.end - part.start));
}

export function filled(node) {
  for (const each of [node, ...(node.querySelectorAll?.("*") ?? [])]) fill(each);
  return node;
}
