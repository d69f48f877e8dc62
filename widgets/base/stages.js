// Draws what the person is looking at first. An element that has a name in `data-later` follows in
// the next frame if it is out of sight.

import { patch } from "./patch.js";

export function inStages(root, find) {
  let finish = () => {};
  return (html) => {
    const waiting = find("[data-later]").filter(isOutOfSight);
    finish();
    const rest = (finish = patch(root, html, waiting));
    if (waiting.length) requestAnimationFrame(() => requestAnimationFrame(rest));
  };
}

function isOutOfSight(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom < 0 || top > innerHeight;
}
