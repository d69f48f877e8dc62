// See edits.py.

// Returns a function that gives the screen for a base and an edit. A base is measured once.
export function applier() {
  let [measured, starts] = ["", []];
  return (base, edit) => {
    if (!edit) return base;
    if (base !== measured) {
      let at = 0;
      [measured, starts] = [base, [0, ...base.split("\n").map((line) => (at += line.length + 1))]];
    }
    return edit.replace(/<=(\d+):(\d+)>/g, (_, first, after) => base.slice(starts[first], starts[after] - 1));
  };
}
