// Makes a live tree match new HTML while keeping its nodes, so that focus, typing, scrolling
// and CSS transitions survive a redraw. Siblings are matched by `data-key`, or else in order.

const keyOf = (node) => node.getAttribute?.("data-key") ?? null;
const FIELDS = "input[data-on], select[data-on]";
const OWN_ATTRIBUTES = { DIALOG: ["open"], DETAILS: ["open"] };

export function patch(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(root, template.content);
}

function patchChildren(live, wanted) {
  const wantedKeys = new Set([...wanted.children].map(keyOf));
  const keyed = new Map();
  for (const child of [...live.children]) {
    if (keyOf(child) === null) continue;
    if (wantedKeys.has(keyOf(child)) && !keyed.has(keyOf(child))) keyed.set(keyOf(child), child);
    else child.remove();
  }
  let cursor = live.firstChild;
  for (const next of [...wanted.childNodes]) {
    const match = keyOf(next) === null ? alike(cursor, next) : keyed.get(keyOf(next));
    keyed.delete(keyOf(next));
    if (!match || match.nodeName !== next.nodeName) {
      live.insertBefore(next, cursor);
      continue;
    }
    while (cursor && cursor !== match && keyOf(cursor) === null) cursor = drop(cursor);
    if (match === cursor) cursor = cursor.nextSibling;
    else live.insertBefore(match, cursor);
    patchNode(match, next);
  }
  while (cursor) cursor = drop(cursor);
}

function drop(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

// The unkeyed node at the cursor, or just past white space, that can become `next`.
function alike(cursor, next) {
  const node = cursor?.nodeType === Node.TEXT_NODE && next.tagName ? cursor.nextSibling : cursor;
  if (node?.nodeName !== next.nodeName || keyOf(node) !== null) return null;
  const same = (name) => node.hasAttribute?.(name) === next.hasAttribute?.(name);
  return same("data-keep") && node.type === next.type && node.name === next.name ? node : null;
}

function patchNode(live, next) {
  if (live.nodeType !== Node.ELEMENT_NODE) {
    if (live.nodeValue !== next.nodeValue) live.nodeValue = next.nodeValue;
    return;
  }
  // Equal markup can hide a switch or menu that the person has moved.
  if (live.isEqualNode(next) && !live.matches(FIELDS) && !live.querySelector(FIELDS)) return;
  const field = fieldUpdate(live, next);
  // Set before its attribute, an input's new text takes the caret to its end.
  if (field && live.tagName === "INPUT") Object.assign(live, field);
  patchAttributes(live, next);
  if (!live.hasAttribute("data-keep")) patchChildren(live, next);
  if (field) Object.assign(live, field);
}

function patchAttributes(live, next) {
  const own = live.hasAttribute("data-keep") ? ["class"] : (OWN_ATTRIBUTES[live.tagName] ?? []);
  for (const { name } of [...live.attributes]) {
    if (!next.hasAttribute(name) && !own.includes(name)) live.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (live.getAttribute(name) !== value && !own.includes(name)) live.setAttribute(name, value);
  }
}

// A field keeps what the person entered until Python changes its value. A switch or menu with an
// action of its own always shows Python's value.
function fieldUpdate(live, next) {
  const direct = next.hasAttribute("data-on");
  if (live.tagName === "SELECT") {
    const chosen = (menu) => menu.querySelector("[selected]")?.value;
    // An open menu loses its place when its value is set, even to the same one.
    const moved = direct ? live.value !== next.value || !live.isEqualNode(next) : chosen(live) !== chosen(next);
    return moved ? { value: next.value } : null;
  }
  if (live.type === "checkbox" || live.type === "radio") {
    return direct || live.defaultChecked !== next.defaultChecked ? { checked: next.defaultChecked } : null;
  }
  const typing = live === document.activeElement && live.hasAttribute("data-live");
  return !typing && live.defaultValue !== next.defaultValue ? { value: next.defaultValue } : null;
}
