// What belongs to the whole page: styles, light or dark, storage, downloads and the connection.

const THEME_KEY = "haggis.theme";

// Slow work waits until the answer to a click has gone to the screen.
export const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work, 10));

export function addStyles(styles) {
  for (const [name, css] of styles) {
    const present = document.querySelector(`style[data-hg="${name}"]`);
    const style = present ?? document.head.appendChild(document.createElement("style"));
    style.dataset.hg = name;
    if (style.textContent !== css) style.textContent = css;
  }
}

// A JupyterHub serves all its users from one origin, so each gets keys of their own.
const USER = location.pathname.match(/\/user\/([^/]+)\//)?.[1];
export const ownKey = (key) => (USER && key !== THEME_KEY ? `${key}@${decodeURIComponent(USER)}` : key);

// What is stored under a bare key goes to the first of a hub's users who asks for it.
function readOwn(key) {
  const bare = localStorage.getItem(key);
  if (bare !== null && localStorage.getItem(ownKey(key)) === null) {
    localStorage.setItem(ownKey(key), bare);
    localStorage.removeItem(key);
  }
  return localStorage.getItem(ownKey(key));
}

export function readStorage(keys) {
  try {
    return { stored: Object.fromEntries(keys.map((key) => [key, readOwn(key)])), blocked: false };
  } catch {
    return { stored: Object.fromEntries(keys.map((key) => [key, null])), blocked: true };
  }
}

// Writes only over the value that Python expects. Otherwise returns what Python should hear.
// Pyodide sends None as undefined, hence the defaults.
export function writeStorage({ key, value = null, expected = null }) {
  const found = readStorage([key]);
  if (found.blocked || ![expected, value].includes(found.stored[key])) return found;
  try {
    if (value === null) localStorage.removeItem(ownKey(key));
    else localStorage.setItem(ownKey(key), value);
  } catch {
    return { ...found, blocked: true };
  }
}

export function followTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.onchange = followTheme;
  const chosen = readStorage([THEME_KEY]).stored[THEME_KEY];
  document.documentElement.dataset.hgTheme = chosen ?? (system.matches ? "dark" : "light");
}

export function switchTheme() {
  const { dataset } = document.documentElement;
  dataset.hgTheme = dataset.hgTheme === "dark" ? "light" : "dark";
  writeStorage({ key: THEME_KEY, value: dataset.hgTheme, expected: readStorage([THEME_KEY]).stored[THEME_KEY] });
}

export function download({ name, mime }, data) {
  const href = URL.createObjectURL(new Blob([data], { type: mime }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The clipboard API is missing on a classroom's plain HTTP address.
export function copyLink(button) {
  const field = Object.assign(document.createElement("textarea"), {
    value: new URL(button.dataset.link ?? "", location.href),
  });
  button.after(field);
  field.select();
  document.execCommand("copy");
  field.remove();
  button.focus();
  button.classList.add("hg-copied");
  setTimeout(() => button.classList.remove("hg-copied"), 1500);
}

// Our own pages watch their connection (see haggis_app/template/watch.js), and mark the root element.
export const isOffline = () => document.documentElement.hasAttribute("data-hg-offline");
