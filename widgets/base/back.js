// The browser's Back closes a dialog, and does not leave the screen. A dialog adds a second history
// entry for the screen. If it is closed some other way, that entry stays for the next dialog, and
// Back goes past both at once. All the screens of a page share this module, and so its listeners.

// A form that takes the place of a screen counts as one: `data-back` marks the button that ends it.
const dialog = () => [...document.querySelectorAll(".hg-dialog[open]")].at(-1) ?? document.querySelector(".hg [data-back]");
const entry = () => history.state?.hgEntry;
let [last, address] = [entry(), location.href];
let isClosing = false;
let outdated = null; // the address of a lower entry that Back has reached, until its `hashchange` has come

// Focus moves first, as under a finger, so that a field sends what was being typed in it.
function press(button) {
  button.focus({ preventScroll: true });
  button.click();
}

addEventListener("popstate", () => {
  const steppedDown = last === "upper" && entry() === "lower";
  last = entry();
  if (!steppedDown) return void (address = location.href);
  if (location.href !== address) outdated = location.href;
  writeAddress(address);
  isClosing = true;
  if (dialog()?.matches("button")) press(dialog());
  else if (dialog()) dialog().dispatchEvent(new Event("cancel"));
  else history.back();
  isClosing = false;
});

// No screen may follow that address. On a busy machine the event can come after a further step back.
addEventListener("hashchange", (event) => {
  if (event.newURL !== outdated) return;
  outdated = null;
  event.stopImmediatePropagation();
}, true);

export function writeAddress(wanted) {
  history.replaceState(history.state, "", wanted);
  address = location.href;
}

const stepUp = () => history.pushState({ hgEntry: (last = "upper") }, "");

// A dialog whose screen awaits an answer may be about to close.
export function guardBack() {
  if (entry() === "upper" || !dialog() || dialog().closest(".hg-screen").hasAttribute("data-waiting")) return;
  history.replaceState({ hgEntry: "lower" }, "");
  stepUp();
}

// Once the person goes on after Back, Forward must not lead to the screen as it was.
export function dropForward() {
  if (entry() === "lower" && !isClosing) stepUp();
}
