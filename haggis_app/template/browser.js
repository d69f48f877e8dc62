// Marks a browser that is too old, and adds what those that we support may lack.
// The check is in the oldest syntax, since every browser must be able to read it.
(function () {
  var styles = ["(container-type: inline-size)", "selector(:has(a))", "(height: 1dvh)"];
  var isRecent = window.CSS && CSS.supports && CSS.supports(styles.join(" and "));
  if (!isRecent) return document.documentElement.setAttribute("data-hg-too-old", "");

  // anywidget calls this. It came with Safari 17.4, Chrome 116 and Firefox 124.
  if (AbortSignal.any) return;
  AbortSignal.any = function (signals) {
    var joint = new AbortController();
    Array.from(signals).forEach(function (signal) {
      var follow = function () { joint.abort(signal.reason); };
      if (signal.aborted) follow();
      else signal.addEventListener("abort", follow, { signal: joint.signal });
    });
    return joint.signal;
  };
})();
