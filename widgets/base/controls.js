// Turns clicks, forms, fields, files and keys into the actions that `data-on` names.

import { touch } from "./patch.js";
import { repeats } from "./taps.js";

const FIELDS = "input, select, textarea";
const PRESSES = ["Enter", " "];
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function listen(root, call, local, signal) {
  const mine = (node) => (node?.closest(".hg-screen") === root ? node : null);
  const on = (type, handler, capture) => root.addEventListener(type, handler, { signal, capture });
  const act = (node, extra = {}, options = {}) => {
    const [action, args] = JSON.parse(node.dataset.on);
    return call(action, { ...args, ...extra }, options);
  };

  on("click", (event) => {
    const node = mine(event.target.closest("a[data-clause], [data-local], :is(button, a)[data-on]"));
    if (!node) return;
    event.preventDefault();
    if (node.dataset.clause) call("_show_clause", { clause_id: node.dataset.clause });
    else if (node.dataset.local) local(node);
    else if (!node.hasAttribute("data-toggle")) act(node, {}, { once: !repeats(node) });
    else act(node, {}, { hold: true, meanwhile: () => lift(node) });
  });

  on("submit", (event) => {
    const form = mine(event.target);
    if (!form?.dataset.on) return;
    event.preventDefault();
    const values = formValues(form, event.submitter);
    if (!act(form, values, { once: true, refused: () => restore(form, values) })) return;
    if (form.hasAttribute("data-reset")) form.reset();
  });

  on("input", ({ target }) => {
    if (mine(target)?.matches("[data-on][data-live]")) act(target, { value: target.value });
  });

  on("change", async ({ target }) => {
    if (!mine(target)?.matches("[data-on]:not([data-live])")) return;
    touch(target);
    if (target.type !== "file") return act(target, { value: valueOf(target) });
    for (const file of [...target.files]) {
      // One byte past the limit is enough for Python to refuse the file, and to say why.
      const data = await file.slice(0, Number(target.dataset.limit ?? 1e6) + 1).arrayBuffer();
      act(target, { name: file.name }, { file: data });
    }
    target.value = "";
  });

  // JupyterLab cancels Enter in any field inside a cell, if it hears of it.
  on("beforeinput", (event) => {
    if (mine(event.target) && event.inputType === "insertLineBreak") event.stopPropagation();
  }, true);

  on("cancel", (event) => {
    if (!mine(event.target)?.matches("dialog")) return;
    event.preventDefault();
    if (event.target.dataset.on) act(event.target);
  }, true);

  on("keydown", (event) => {
    const { target, key } = event;
    if (!mine(target) || target.matches(FIELDS) || event.ctrlKey || event.metaKey || event.altKey) return;
    const group = key in STEPS && target.closest("[data-arrows]");
    const scope = target.closest("dialog") ?? root;
    const clause = PRESSES.includes(key) && target.closest("[data-clause]");
    const shortcut = clause || scope.querySelector(`[aria-keyshortcuts~="${CSS.escape(key)}" i]:not(:disabled)`);
    if (group) {
      const buttons = [...group.querySelectorAll("button:not(:disabled)")];
      buttons.at((buttons.indexOf(target) + STEPS[key]) % buttons.length)?.focus();
    } else if (!event.repeat) shortcut?.click();
    if (group || shortcut) event.preventDefault();
  });
}

function lift(card) {
  card.setAttribute("aria-pressed", card.getAttribute("aria-pressed") !== "true");
  touch(card);
}

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

function formValues(form, submitter) {
  const counts = (field) => field.name && !field.disabled && (field.type !== "radio" || field.checked);
  const fields = [...form.querySelectorAll(FIELDS), ...(submitter ? [submitter] : [])].filter(counts);
  return Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
}

// A form is cleared at once, for the next entry. If Python refuses, the text comes back.
function restore(form, values) {
  if (!form.hasAttribute("data-reset")) return;
  for (const field of form.querySelectorAll("input, textarea")) {
    if (field.value === "" && typeof values[field.name] === "string") field.value = values[field.name];
  }
}
