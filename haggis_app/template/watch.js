// Shows a lost connection, reloads once the server can carry on, and frees the kernel on leaving.

const { hgAlive, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const address = `${hgAlive}/${kernelId}`;
const banner = document.getElementById("hg-offline");
const LOST = "Connection lost. Check the Wi-Fi; this page will carry on by itself.";
const ENDED = "This page lost its place on the server. Starting it again…";
const EARLIEST_RELOAD = 5000;
const LEAVING = 30_000;
let reloading = false;
let leftAt = -LEAVING;

function show(message) {
  document.documentElement.toggleAttribute("data-hg-offline", Boolean(message));
  if (banner.textContent !== message) banner.textContent = message;
  banner.hidden = !message;
  banner.togglePopover?.(Boolean(message));
}

async function check() {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), 5000);
  const reply = await fetch(address, { cache: "no-store", signal: stop.signal }).catch(() => null);
  if (reloading || performance.now() - leftAt < LEAVING) return;
  const blank = !document.querySelector(".hg") && document.body.innerText.includes("Error displaying widget");
  if (reply?.status !== 410 && !(reply?.ok && blank)) return show(reply?.ok ? "" : LOST);
  show(ENDED);
  reloading = performance.now() > EARLIEST_RELOAD;
  if (reloading) location.reload();
}

// A notebook that ended its own kernel would only do so again.
const checkIfVisible = () => document.hidden || document.getElementById("hg-ended") || check();
setInterval(checkIfVisible, 2000);
document.addEventListener("visibilitychange", checkIfVisible);
addEventListener("online", checkIfVisible);
addEventListener("offline", checkIfVisible);
// Voila drops the kernel as soon as a link is followed, and a reload would cancel the journey.
addEventListener("beforeunload", () => (leftAt = performance.now()));
addEventListener("pagehide", () => navigator.sendBeacon(address));
