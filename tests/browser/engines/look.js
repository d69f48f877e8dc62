// Finds what a selector and words name, and says whether a person can see and tap it.
({ selector, words, scroll }) => {
  const name = (node) => node.getAttribute("aria-label") ?? (node.labels?.[0] ?? node).innerText ?? node.textContent;
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const node = [...scope.querySelectorAll(selector)].find(
    (each) => each.getClientRects().length && !each.disabled && new RegExp(words, "s").test(name(each).trim()),
  );
  if (!node) return { fault: "is not there" };
  if (scroll) node.scrollIntoView({ block: "center", behavior: "instant" });

  const { left, top, right, bottom, width, height } = node.getBoundingClientRect();
  if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
    return { fault: `is off screen, at x ${left | 0} to ${right | 0}, y ${top | 0} to ${bottom | 0}` };
  }
  // Cards overlap, and show only their left edge or their top.
  const spots = [[0.5, 0.5], [0.15, 0.3], [0.5, 0.15]].map(([x, y]) => [left + x * width, top + y * height].map(Math.round));
  const spot = spots.find((each) => node.contains(document.elementFromPoint(...each)));
  if (!spot) return { fault: `is covered by ${document.elementFromPoint(...spots[0])?.cloneNode().outerHTML}` };

  window.targetWasHit = false;
  node.addEventListener("click", () => (window.targetWasHit = true), { once: true });
  return { spot, words: name(node) };
}
