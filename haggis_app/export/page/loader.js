// Fetches Python and the app with a progress bar, starts them in a worker, and shows the app.

import { widgetsOf } from "./models.js";

const { sizes, lock } = JSON.parse(document.getElementById("hg-site").textContent);
const [waiting, status, bar, button] = ["", " [role=status]", " progress", " button"].map((part) =>
  document.querySelector(`#hg-waiting${part}`),
);
const NEEDED = ["pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", "app.zip"];
const FETCHING = 0.6; // the bar's share for the download
const STAGES = { python: ["Starting Python…", 0.65], app: ["Shuffling the cards…", 0.8] };
// Safari can unpack only from 16.4. Before that it gets the plain files.
const SUFFIX = window.DecompressionStream ? ".pack" : "";
const address = (name) => new URL(name, import.meta.url).href;

async function unpacked(name, count = () => {}) {
  const response = await fetch(address(name + SUFFIX));
  if (!response.ok) throw new Error(`${name} is missing from this site`);
  const counter = new TransformStream({ transform: (chunk, out) => (count(chunk.length), out.enqueue(chunk)) });
  const body = response.body.pipeThrough(counter);
  return new Response(SUFFIX ? body.pipeThrough(new DecompressionStream("gzip")) : body).arrayBuffer();
}

async function fetchAll() {
  const total = NEEDED.reduce((sum, name) => sum + sizes[name + SUFFIX], 0);
  let got = 0;
  const count = (bytes) => {
    bar.value = (FETCHING * (got += bytes)) / total;
    // Whole megabytes, so that a screen reader is not flooded.
    const text = `Fetching the games: ${Math.floor(got / 1e6)} of ${Math.round(total / 1e6)} MB…`;
    if (status.textContent !== text && button.hidden) status.textContent = text;
  };
  return Object.fromEntries(await Promise.all(NEEDED.map(async (name) => [name, await unpacked(name, count)])));
}

function started(worker, files) {
  worker.postMessage({ files, lock }, Object.values(files));
  return new Promise((resolve, reject) => {
    worker.onerror = reject;
    worker.addEventListener("message", ({ data }) => {
      if (data.stage) [status.textContent, bar.value] = STAGES[data.stage];
      if (data.failed) reject(new Error(data.failed));
      if (data.app) resolve(data.app);
    });
  });
}

function offer(text, label) {
  [status.textContent, button.textContent, button.hidden, bar.hidden] = [text, label, false, true];
  return new Promise((pressed) => button.addEventListener("click", pressed, { once: true }));
}

// Only over HTTPS or on this computer. The worker keeps each file that the site can need.
async function keepForOffline() {
  if (!navigator.serviceWorker) return;
  const files = [...[...NEEDED, "plotly.js"].map((name) => name + SUFFIX), "pyodide.js", "loader.js", "models.js", "worker.js"];
  const query = new URLSearchParams({ folder: address("./"), files });
  await navigator.serviceWorker.register(`service-worker.js?${query}`);
}

async function main() {
  history.scrollRestoration = "manual"; // a reload must not land among the rules, as if reading them
  const worker = new Worker(address("worker.js"));
  const widgets = widgetsOf(worker, () => unpacked("plotly.js"));
  const app = await widgets.getWidget(await started(worker, await fetchAll()));
  keepForOffline().catch(console.warn);
  // Somebody who is reading the rules is not interrupted.
  if (scrollY > 100) await offer("The games are ready.", "Open the games");
  await app.render({ el: document.getElementById("hg-app"), signal: new AbortController().signal });
  const shown = new MutationObserver(() => {
    if (!document.querySelector(".hg-screen > *")) return;
    shown.disconnect();
    waiting.remove();
    scrollTo(0, 0);
  });
  shown.observe(document.getElementById("hg-app"), { childList: true, subtree: true });
}

if (!document.documentElement.hasAttribute("data-hg-too-old")) {
  main().catch(async (error) => {
    console.warn(error);
    await offer("The games could not be loaded. Check the connection.", "Try again");
    location.reload();
  });
}
