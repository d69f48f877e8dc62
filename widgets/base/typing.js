// Carries typed text over a reload. A field's `data-prefix` says in words what a reload would forget.

const UNSENT = "form[data-on] *, [data-on]:not([data-live])";
const TEXT = `:is(${UNSENT}):is(textarea, input:not([type="checkbox"], [type="radio"], [type="file"]))`;
const keyOf = (field) => `haggis.typing ${location.hash} ${field.closest("[data-on]").dataset.on} ${field.name}`;

export function keepTyping(find, signal) {
  const inStorage = (work) => {
    try {
      work(sessionStorage);
    } catch {
      // Storage is blocked, so the text lasts as long as the page does.
    }
  };
  addEventListener("pagehide", () => {
    const typed = find(TEXT).filter((field) => field.value !== field.defaultValue);
    inStorage((kept) => typed.forEach((field) => kept.setItem(keyOf(field), (field.dataset.prefix ?? "") + field.value)));
  }, { signal });

  return () =>
    inStorage((kept) => {
      for (const field of kept.length ? find(TEXT) : []) {
        const text = kept.getItem(keyOf(field));
        kept.removeItem(keyOf(field));
        if (text === null) continue;
        field.value = text;
        for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
      }
    });
}
