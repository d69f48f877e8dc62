// The browser's Back closes a dialog, and does not leave the screen. A dialog adds a second history
// entry for the screen. If it is closed some other way, that entry stays for the next dialog, and
// Back goes past both at once.

export function backClosesDialogs(find, route, signal) {
  const here = () => location.hash.split("?")[0] === `#${route}`;
  const dialog = () => find("dialog[open]").at(-1);
  const entry = () => here() && history.state?.hgEntry;
  let last = entry();
  let steppedDown = false;

  addEventListener("popstate", () => {
    steppedDown = last === "upper" && entry() === "lower";
    last = entry();
    if (!steppedDown) return;
    if (dialog()) dialog().dispatchEvent(new Event("cancel"));
    else history.back();
  }, { signal });

  // The lower entry's address is out of date, so no screen may follow it.
  addEventListener("hashchange", (event) => {
    if (!steppedDown) return;
    event.stopImmediatePropagation();
    history.replaceState(history.state, "", event.oldURL);
  }, { signal, capture: true });

  return function update() {
    if (!here() || !dialog() || entry() === "upper") return;
    history.replaceState({ hgEntry: "lower" }, "");
    history.pushState({ hgEntry: (last = "upper") }, "");
  };
}
