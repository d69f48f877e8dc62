// One gesture acts once. After a tap, an unseen patch covers that spot for a moment, so that the
// second half of a double tap lands on nothing, whatever has slid underneath. Cards and counters
// (`data-toggle`, `data-repeat`) get the patch only if the answer puts another control in their place.

const DOUBLE_TAP = 500;
const AFTER_ANSWER = 200; // too soon for anybody to have seen the answer
const LONGEST = 3000;
const RADIUS = 24;
const CONTROLS = "button, a";
// A layer that the browser puts above the page needs a patch of its own.
// Inside `:is`, a browser that lacks `:fullscreen` skips that part alone.
const LAYERS = ":is(body, .hg-dialog[open], .hg-notice, .hg:fullscreen)";

export const repeats = (control) => control.matches("[data-toggle], [data-repeat]");

export function guardTaps(root, signal) {
  const on = (type, handler) => root.addEventListener(type, handler, { signal, capture: true });
  let pressed, tap;

  on("pointerdown", ({ target }) => (pressed = meaning(target)));
  on("click", (event) => {
    const control = event.target.closest(CONTROLS);
    if (!event.detail || control?.closest(".hg-screen") !== root) return;
    if (pressed !== meaning(control) && !repeats(control)) {
      // The screen was redrawn while the finger was down.
      event.preventDefault();
      return event.stopPropagation();
    }
    tap = { x: event.clientX, y: event.clientY, at: performance.now(), meaning: pressed, repeats: repeats(control) };
    if (!tap.repeats) cover(tap, DOUBLE_TAP);
  });
  on("keydown", (event) => {
    const control = event.target.closest(CONTROLS);
    if (event.repeat && event.key === "Enter" && control && !repeats(control)) event.preventDefault();
  });

  return function answered() {
    const last = tap;
    const age = last && performance.now() - last.at;
    tap = null;
    if (!last || age > LONGEST) return;
    const moved = () => ![undefined, last.meaning].includes(meaning(document.elementFromPoint(last.x, last.y)));
    if (!last.repeats || moved()) cover(last, Math.max(DOUBLE_TAP - age, AFTER_ANSWER));
  };
}

function meaning(node) {
  const control = node?.closest(CONTROLS);
  return control ? (control.dataset.on ?? control.textContent) : undefined;
}

function cover({ x, y }, milliseconds) {
  const patch = document.head.appendChild(document.createElement("style"));
  patch.textContent = `${LAYERS}::after { content: ""; position: fixed; z-index: 99999; touch-action: manipulation;
    left: ${x - RADIUS}px; top: ${y - RADIUS}px; width: ${2 * RADIUS}px; height: ${2 * RADIUS}px }`;
  // A press on the patch must not take the focus away, or select a word.
  const ignore = (event) => event.target.matches(LAYERS) && event.preventDefault();
  addEventListener("mousedown", ignore, true);
  setTimeout(() => {
    patch.remove();
    removeEventListener("mousedown", ignore, true);
  }, milliseconds);
}
