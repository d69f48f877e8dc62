// What a page sends to Python.

import { isOffline } from "./page.js";

// Jupyter closes its socket, without a word, on a message of over 10 MiB.
const PIECE = 4e6;
// Milliseconds. An answer that comes so soon would lose a frame to anything drawn while it is awaited.
const SOON = 14;

// Voila drops its kernel as soon as the page begins to leave, while events and timers still run.
export function post(model, message, buffers) {
  try {
    model.send(message, undefined, buffers);
    return true;
  } catch (error) {
    if (error.message === "Cannot send") return false;
    throw error;
  }
}

// Numbers each message, and remembers those that Python has not yet answered.
export function mailbox(model, root) {
  const view = Math.random().toString(36).slice(2);
  const waiting = new Map();
  const guesses = []; // the `meanwhile` of messages: each shows what its answer will, if that is late
  const showGuesses = () => guesses.splice(0).forEach((show) => show());
  // A card lifts before Python answers; an older answer must not put it down again.
  const holding = () => [...waiting.values()].some((options) => options.hold);
  // Styles go by the class of the part that is awaited. One on `data-waiting` would cost every click a frame.
  function markWaiting() {
    const marks = [...waiting.values()].map(({ action }) => `hg-awaits-${action.split(".")[0]}`);
    root.className = ["hg-screen", ...marks].join(" ");
    root.toggleAttribute("data-waiting", waiting.size > 0);
  }
  let [sent, isNear] = [0, false];
  return {
    call(action, args, { file, unprompted, once, meanwhile, ...options } = {}) {
      const asked = JSON.stringify([action, args]);
      if (isOffline() && action !== "_opened") return false;
      if (once && [...waiting.values()].some((earlier) => earlier.asked === asked)) return false;
      let at = 0;
      for (; at + PIECE < file?.byteLength; at += PIECE) post(model, { piece: at }, [file.slice(at, at + PIECE)]);
      if (!post(model, { view, n: ++sent, action, args, unprompted }, file && [file.slice(at)])) return false;
      waiting.set(sent, { ...options, action, asked, unprompted, at: performance.now() });
      markWaiting();
      if (meanwhile) guesses.push(meanwhile);
      if (meanwhile && isNear) setTimeout(showGuesses, SOON);
      else showGuesses();
      return true;
    },
    answered() {
      const [to, number] = model.get("_ack").split(":");
      const done = [...waiting].filter(([n]) => to === view && n <= Number(number));
      done.forEach(([n]) => waiting.delete(n));
      if (done.length) isNear = performance.now() - done.at(-1)[1].at < 2 * SOON;
      if (!holding()) guesses.length = 0;
      markWaiting();
      return done.map(([, options]) => options);
    },
    giveUp: () => waiting.forEach((options) => options.refused?.()),
    holding,
  };
}
