// The one script behind every screen. It shows the HTML that Python sends, and reports back.

import { attention, reveal } from "./attention.js";
import { dropForward, guardBack, writeAddress } from "./back.js";
import { drawCharts, freeChart } from "./charts.js";
import { allowSound, clocks, ring } from "./clocks.js";
import { listen } from "./controls.js";
import { applier } from "./edits.js";
import { mailbox, post } from "./mailbox.js";
import { withSlides } from "./motion.js";
import * as page from "./page.js";
import { inStages } from "./stages.js";
import { guardTaps } from "./taps.js";
import { keepTyping } from "./typing.js";

const LOCAL = {
  bell: ring,
  copy: page.copyLink,
  print: () => print(),
  theme: page.switchTheme,
  fullscreen: (button) =>
    document.fullscreenElement ? document.exitFullscreen() : button.closest(".hg").requestFullscreen?.(),
};

function showLayers(find) {
  for (const dialog of find("dialog:not([open])")) if (dialog.isConnected) dialog.showModal();
  for (const notice of find("[popover]")) if (notice.isConnected) notice.togglePopover?.(true);
}

// Charts and inner screens hold resources that must be freed when a redraw removes them.
function guests(find, host, askForPlotly, signal) {
  const slots = new Map();
  let charts = [];
  const update = () => {
    const present = signal.aborted ? [] : find("[data-slot], [data-chart]");
    charts.filter((node) => !present.includes(node)).forEach(freeChart);
    charts = present.filter((node) => node.dataset.chart);
    drawCharts(charts, askForPlotly);
    for (const [node, stop] of slots) if (!present.includes(node)) slots.delete(node) && stop.abort();
    for (const el of present.filter((node) => node.dataset.slot && !slots.has(node))) {
      const stop = new AbortController();
      slots.set(el, stop);
      host.getWidget(el.dataset.slot).then((inner) => stop.signal.aborted || inner.render({ el, signal: stop.signal }));
    }
  };
  signal.addEventListener("abort", update);
  return update;
}

function render({ model, el, host, signal }) {
  const { styles, route, storage } = model.get("_setup");
  page.addStyles(styles);
  if (route && !document.documentElement.dataset.hgTheme) page.followTheme();
  el.innerHTML = '<div class="hg" data-lm-suppress-shortcuts="true"><div class="hg-screen" tabindex="-1"></div></div>';
  el.classList.add("hg-host");
  document.getElementById("hg-splash")?.remove();
  const root = el.querySelector(".hg-screen");
  const find = (selector) => [...root.querySelectorAll(selector)].filter((node) => node.closest(".hg-screen") === root);
  const mail = mailbox(model, root);
  const report = (state, options) =>
    mail.call("_opened", { stored: {}, blocked: false, address: null, ...state }, { unprompted: true, ...options });

  let receivePlotly;
  const askForPlotly = () => new Promise((resolve) => ((receivePlotly = resolve), post(model, { want: "plotly" })));
  const updateGuests = guests(find, host, askForPlotly, signal);
  const updateClocks = clocks(find, (action, args) => mail.call(action, args, { unprompted: true }), signal);
  const attend = attention(root, find, Boolean(route));
  const tapAnswered = guardTaps(root, signal);
  const restoreTyping = keepTyping(find, signal);
  const show = inStages(root, find);
  const applied = applier();
  let shown = null;

  function draw() {
    if (signal.aborted) return;
    const answered = mail.answered();
    if (mail.holding()) return;
    const html = applied(model.get("_base"), model.get("_edit"));
    if (shown !== html || answered.length) {
      shown = html;
      attend(() => {
        withSlides(root, () => show(html));
        showLayers(find);
        if (route) guardBack();
        restoreTyping();
      });
      if (answered.some((message) => !message.unprompted)) tapAnswered();
      updateClocks();
      updateGuests();
    }
    if (find(".hg-notice.hg-bad").length) answered.at(-1)?.refused?.();
    if (route) page.afterPaint(keepAddress);
  }

  function keepAddress() {
    const address = model.get("_address");
    const here = !signal.aborted && location.hash.split("?")[0] === `#${route}` && !root.hasAttribute("data-waiting");
    if (here && address && address !== location.hash) writeAddress(address);
  }

  function obey(message, buffers) {
    if (signal.aborted) return;
    if (message.do === "download") page.download(message, buffers[0]);
    if (message.do === "navigate") location.hash = message.address;
    if (message.do === "plotly") receivePlotly?.(URL.createObjectURL(new Blob(buffers, { type: "text/javascript" })));
    const surprise = message.do === "store" && page.writeStorage(message);
    if (surprise) report(surprise);
    else if (message.do === "store") dispatchEvent(new CustomEvent("hg-stored", { detail: { key: page.ownKey(message.key), model } }));
  }

  function reread(key) {
    const changed = storage.filter((each) => page.ownKey(each) === key);
    if (changed.length) report(page.readStorage(changed));
  }

  const act = (...message) => (route && dropForward(), mail.call(...message));
  listen(root, act, (button) => LOCAL[button.dataset.local](button), signal);
  const handlers = { "change:_base": draw, "change:_edit": draw, "change:_ack": draw, "msg:custom": obey };
  for (const [name, handler] of Object.entries(handlers)) model.on(name, handler);
  // The browser tells other tabs of a write, but not the other screens on this page.
  addEventListener("storage", ({ key }) => reread(key), { signal });
  addEventListener("hg-stored", ({ detail }) => detail.model !== model && reread(detail.key), { signal });
  // A phone that is turned has lost its place on the page.
  if (route) matchMedia("(orientation: portrait)").addEventListener("change", () => reveal(find("[data-scroll]").at(-1)), { signal });
  root.addEventListener("toggle", updateGuests, { signal, capture: true });
  // The event comes a moment after Back, by when `keepAddress` may have written over `location.hash`.
  if (route) addEventListener("hashchange", ({ newURL }) => report({ address: new URL(newURL).hash }), { signal });
  const connection = new MutationObserver(() => page.isOffline() && mail.giveUp());
  connection.observe(document.documentElement, { attributeFilter: ["data-hg-offline"] });
  root.addEventListener("click", () => find("[data-bell]").length && allowSound(), { signal });
  const themes = new MutationObserver(updateGuests);
  themes.observe(document.documentElement, { attributeFilter: ["data-hg-theme"] });
  const resizes = new ResizeObserver(updateGuests);
  resizes.observe(root);

  // A screen with an address or stored state waits to hear of them, rather than flash its default.
  if (route || storage.length) report({ ...page.readStorage(storage), address: route ? location.hash : null }, { hold: Boolean(route) });
  draw();
  return () => {
    for (const observer of [connection, themes, resizes]) observer.disconnect();
    for (const [name, handler] of Object.entries(handlers)) model.off(name, handler);
  };
}

export default { render };
