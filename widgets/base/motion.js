// Glides `data-slide` elements from where they were to where a redraw puts them. A newcomer
// flies in from the nearest `data-slide-from` selector; one that left flies to `data-slide-to`.

const TIMING = { duration: 280, easing: "cubic-bezier(.2,.8,.2,1)" };

export function withSlides(root, redraw) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return redraw();
  const before = places(root);
  redraw();
  const after = places(root);
  if (!before.size && !after.size) return;
  const origin = root.getBoundingClientRect();
  const find = (selector) => selector && root.querySelector(selector);
  for (const [name, now] of after) {
    const source = find(now.from);
    const was = before.get(name) ?? (source && placeOf(source, origin));
    if (was && Math.hypot(was.x - now.x, was.y - now.y) > 14) {
      now.node.animate({ translate: [`${was.x - now.x}px ${was.y - now.y}px`, "0 0"] }, TIMING);
    }
  }
  for (const [name, was] of before) {
    const target = !after.has(name) && find(was.to);
    if (target) flyAway(root, was, placeOf(target, origin));
  }
}

function places(root) {
  const nodes = root.querySelectorAll("[data-slide]");
  const origin = nodes.length && root.getBoundingClientRect();
  const own = [...nodes].filter((node) => node.closest(".hg-screen") === root);
  return new Map(own.map((node) => [node.dataset.slide, placeOf(node, origin)]));
}

function placeOf(node, origin) {
  const box = node.getBoundingClientRect();
  return {
    node,
    x: box.x + box.width / 2 - origin.x,
    y: box.y + box.height / 2 - origin.y,
    width: box.width,
    from: node.closest("[data-slide-from]")?.dataset.slideFrom,
    to: node.closest("[data-slide-to]")?.dataset.slideTo,
  };
}

function flyAway(root, was, target) {
  const ghost = document.createElement("div");
  ghost.className = "hg-ghost";
  ghost.inert = true;
  ghost.innerHTML = was.node.innerHTML;
  Object.assign(ghost.style, { left: `${was.x}px`, top: `${was.y}px`, width: `${was.width}px` });
  root.after(ghost);
  const away = { translate: `${target.x - was.x}px ${target.y - was.y}px`, opacity: 0 };
  const flight = ghost.animate([{}, away], { ...TIMING, duration: 450 });
  flight.onfinish = flight.oncancel = () => ghost.remove();
}
