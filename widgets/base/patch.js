// Makes a live tree match new HTML while keeping its nodes, so that focus, typing, scrolling
// and CSS transitions survive a redraw. Siblings are matched by `data-key`, or else in order.

import { fill, filled, parse, parts } from "./abridge.js";

const keyOf = (node) => node.getAttribute?.("data-key") ?? null;
const OWN_ATTRIBUTES = { DIALOG: ["open"], DETAILS: ["open"] };

const lastDrawn = new WeakMap();
const moved = new WeakSet();

let later = new Map(); // during a patch: each live element that waits, and what it is to become

// The elements in `waiting` are left as they are, and marked as busy if they are out of date.
// Returns the work of patching them, which must be done before the next patch.
export function patch(root, html, waiting = []) {
  const template = document.createElement("template");
  lastDrawn.set(root, parse(template, html, lastDrawn.get(root), new Set(waiting.map((node) => node.dataset.later))));
  const left = (later = new Map(waiting.map((node) => [node, null])));
  patchChildren(root, template.content);
  later = new Map();
  return () => left.forEach((next, live) => left.delete(live) && next && patchNode(live, next));
}

// The person has lifted a card, or moved a switch or a menu. Equal markup must not hide that.
export function touch(node) {
  for (let each = node; each; each = each.parentElement) moved.add(each);
}

// Usually the same children stand in the same order, and are simply walked in step.
function patchChildren(live, wanted) {
  let node = live.firstChild;
  let next = wanted.firstChild;
  for (; node && next && isSame(node, next); node = node.nextSibling, next = next.nextSibling) patchNode(node, next);
  if (node || next) rearrange(live, node, following(next));
}

function isSame(node, next) {
  if (next.nodeType !== Node.ELEMENT_NODE) return node.nodeType === next.nodeType;
  if (hasSameTag(node, next)) return true;
  const key = keyOf(next);
  return node.nodeName === next.nodeName && keyOf(node) === key && (key !== null || fits(node, next));
}

const hasSameTag = (live, next) => parts.has(next) && parts.get(next).tag === parts.get(live)?.tag;

function following(node) {
  const nodes = [];
  for (; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

// Makes the children of `live`, from `first` on, match the wanted nodes.
function rearrange(live, first, wanted) {
  const wantedKeys = new Set(wanted.map(keyOf));
  const keyed = new Map();
  const present = following(first);
  for (const child of present) {
    if (keyOf(child) === null) continue;
    if (wantedKeys.has(keyOf(child)) && !keyed.has(keyOf(child))) keyed.set(keyOf(child), child);
    else child.remove();
  }
  let cursor = present.find((child) => child.parentNode) ?? null;
  for (const next of wanted) {
    const match = keyOf(next) === null ? alike(cursor, next) : keyed.get(keyOf(next));
    keyed.delete(keyOf(next));
    if (!match || match.nodeName !== next.nodeName) {
      live.insertBefore(filled(next), cursor);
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
  const after = node.nextSibling;
  node.remove();
  return after;
}

// The unkeyed node at the cursor, or just past white space, that can become `next`.
function alike(cursor, next) {
  const node = cursor?.nodeType === Node.TEXT_NODE && next.tagName ? cursor.nextSibling : cursor;
  return node?.nodeName === next.nodeName && keyOf(node) === null && fits(node, next) ? node : null;
}

const fits = (node, next) =>
  node.hasAttribute?.("data-keep") === next.hasAttribute?.("data-keep") && node.type === next.type && node.name === next.name;

function patchNode(live, next) {
  if (live.nodeType !== Node.ELEMENT_NODE) {
    if (live.nodeValue !== next.nodeValue) live.nodeValue = next.nodeValue;
    return;
  }
  const part = parts.get(next);
  const same = part ? part.markup === parts.get(live)?.markup : live.isEqualNode(next);
  if (same && !moved.has(live)) return;
  if (later.has(live)) {
    later.set(live, next);
    moved.add(live);
    return live.setAttribute("aria-busy", "true");
  }
  const hasItsAttributes = !moved.delete(live) && hasSameTag(live, next);
  parts.set(live, part);
  fill(next);
  const field = !part && fieldUpdate(live, next);
  // Set before its attribute, an input's new text takes the caret to its end.
  if (field && live.tagName === "INPUT") Object.assign(live, field);
  if (!hasItsAttributes) patchAttributes(live, next);
  if (!live.hasAttribute("data-keep")) patchChildren(live, next);
  if (field) Object.assign(live, field);
}

function patchAttributes(live, next) {
  const own = live.hasAttribute("data-keep") ? ["class"] : (OWN_ATTRIBUTES[live.tagName] ?? []);
  for (const name of live.getAttributeNames()) {
    if (!next.hasAttribute(name) && !own.includes(name)) live.removeAttribute(name);
  }
  for (const name of next.getAttributeNames()) {
    const value = next.getAttribute(name);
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
    const changed = direct ? live.value !== next.value || !live.isEqualNode(next) : chosen(live) !== chosen(next);
    return changed ? { value: next.value } : null;
  }
  if (live.type === "checkbox" || live.type === "radio") {
    return direct || live.defaultChecked !== next.defaultChecked ? { checked: next.defaultChecked } : null;
  }
  const typing = live === document.activeElement && live.hasAttribute("data-live");
  return !typing && live.defaultValue !== next.defaultValue ? { value: next.defaultValue } : null;
}
