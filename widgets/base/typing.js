// Carries typed text over a reload that the person did not ask for: the one after a lost connection.

import { isOffline } from "./page.js";

const TEXT = 'form[data-on] :is(textarea, input:not([type="checkbox"], [type="radio"], [type="file"]))';
const keyOf = (field) => `haggis.typing ${field.form.dataset.on} ${field.name}`;

export function keepTyping(find, signal) {
  const inStorage = (work) => {
    try {
      work(sessionStorage);
    } catch {
      // Storage is blocked, so the text lasts as long as the page does.
    }
  };
  addEventListener("pagehide", () => {
    const typed = isOffline() ? find(TEXT).filter((field) => field.value !== field.defaultValue) : [];
    inStorage((kept) => typed.forEach((field) => kept.setItem(keyOf(field), field.value)));
  }, { signal });

  return () =>
    inStorage((kept) => {
      for (const field of kept.length ? find(TEXT) : []) {
        const text = kept.getItem(keyOf(field));
        if (text !== null) field.value = text;
        kept.removeItem(keyOf(field));
      }
    });
}
