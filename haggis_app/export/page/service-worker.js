// Keeps the site for use without a connection. Its address says which files make up this export.

const asked = new URLSearchParams(location.search);
const FOLDER = asked.get("folder");
const HOME = registration.scope;
const STORE = `haggis ${HOME} ${FOLDER}`;
const PATIENCE = 4000; // milliseconds that a slow connection gets before the kept page is used

// The folder's name changes with its contents, so any copy of one of its files is up to date.
async function keep() {
  const files = asked.get("files").split(",").map((name) => new Request(FOLDER + name, { cache: "force-cache" }));
  await (await caches.open(STORE)).addAll([new Request(HOME, { cache: "no-cache" }), ...files]);
  await skipWaiting();
}

async function tidy() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(`haggis ${HOME} `) && name !== STORE);
  await Promise.all([...earlier.map((name) => caches.delete(name)), clients.claim()]);
}

// The page is asked for afresh, so that a new export is noticed.
async function page(request) {
  const [fresh, kept] = [fetch(request), await caches.match(HOME, { cacheName: STORE })];
  if (!kept) return fresh;
  return Promise.race([fresh.catch(() => kept), new Promise((done) => setTimeout(done, PATIENCE, kept))]);
}

addEventListener("install", (event) => event.waitUntil(keep()));
addEventListener("activate", (event) => event.waitUntil(tidy()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const place = request.url.split(/[?#]/)[0];
  if (place === HOME || place === `${HOME}index.html`) event.respondWith(page(request));
  else if (place.startsWith(FOLDER)) {
    event.respondWith(caches.match(place, { cacheName: STORE }).then((kept) => kept ?? fetch(request)));
  }
});
