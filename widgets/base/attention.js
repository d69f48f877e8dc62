// Where the focus goes after a redraw, and what is scrolled into view.

// `data-aim` is a selector for something else to show in the node's place, if that is there.
export function reveal(node) {
  const aim = node?.dataset.aim && node.closest(".hg-screen").querySelector(node.dataset.aim);
  (aim || node)?.scrollIntoView({ block: node.dataset.block ?? "nearest" });
}

// Runs each redraw. Follows `data-focus` and `data-scroll` once for each new value, and never lets focus fall off.
export function attention(root, find, routed) {
  const seen = {};
  const fresh = (name) => {
    const node = find(`[data-${name}]`).at(-1);
    const isNew = node?.dataset[name] !== seen[name];
    seen[name] = node?.dataset[name];
    return isNew ? node : null;
  };
  const openerOfClosed = openers(find);
  return (redraw) => {
    const node = document.activeElement;
    const hadFocus = node?.closest(".hg-screen") === root;
    const focused = hadFocus ? { node, purpose: purposeOf(node) } : {};
    const group = node?.closest("fieldset");
    redraw();
    const [wanted, opener] = [fresh("focus"), openerOfClosed(focused)];
    const lost = hadFocus && (!root.contains(document.activeElement) || document.activeElement.disabled);
    if (wanted && (hadFocus || routed)) wanted.focus({ preventScroll: true });
    else if (lost) (opener ?? firstIn(group) ?? find(".hg-primary:not(:disabled)")[0] ?? root).focus({ preventScroll: true });
    if (wanted?.matches("[data-select]:focus")) wanted.select();
    const shown = fresh("scroll");
    if (hadFocus || routed) reveal(shown);
  };
}

// Somebody who is filling in a field must not be sent to the button that ends the form.
const firstIn = (group) => (group?.isConnected ? group.querySelector(":is(input, select, textarea, button):enabled") : null);

const purposeOf = (node) => node.dataset.clause ?? node.dataset.on;

// Dialogs, and forms that take the place of a screen, are removed and not closed. So the browser
// does not give the focus back to what opened them, which may also have been drawn anew.
function openers(find) {
  const stack = [];
  return (focused) => {
    const layers = find("dialog, [data-back]").map((each) => (each.matches("dialog") ? each : "form"));
    const depth = new Set(layers).size;
    const [{ node, purpose } = {}] = stack.splice(depth);
    while (stack.length < depth) stack.push(focused);
    const alike = purpose ? find(":is([data-clause], [data-on]):not(:disabled)").filter((each) => purposeOf(each) === purpose) : [];
    return alike.includes(node) ? node : alike[0];
  };
}
