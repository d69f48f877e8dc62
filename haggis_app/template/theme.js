// Chooses light or dark before the first paint, so that the page does not flash.
{
  let chosen = null;
  try {
    chosen = localStorage.getItem("haggis.theme");
  } catch {
    // Storage is blocked; the system's setting decides.
  }
  const system = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (document.documentElement.dataset.hgTheme = chosen ?? (system.matches ? "dark" : "light"));
  system.addEventListener("change", follow);
  follow();
}
