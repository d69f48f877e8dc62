// Draws the <hg-figure> of haggis_app/publishing/figures.py. plotly.js is fetched for the first one,
// and shared with the screens' own charts through `window.hgPlotly`.
{
  const PALETTE = ["#2f8f6b", "#d9822b", "#7c62c9", "#3f7fd6", "#cf4a5a", "#a8923a"];

  const plotly = () =>
    (window.hgPlotly ??= new Promise((resolve, reject) => {
      const src = document.querySelector('meta[name="hg-plotly"]').content;
      const script = Object.assign(document.createElement("script"), { src, onerror: reject });
      script.onload = () => resolve(window.Plotly);
      document.head.append(script);
    }));

  const theme = (node, layout) => {
    const { color, fontFamily } = getComputedStyle(node);
    const axis = { gridcolor: "#8883", zerolinecolor: "#8889", linecolor: "#8889", automargin: true };
    const isNarrow = node.clientWidth < 500;
    return {
      layout: {
        font: { color, family: fontFamily, size: 13 },
        paper_bgcolor: "#0000",
        plot_bgcolor: "#0000",
        colorway: PALETTE,
        margin: { l: 48, r: 16, t: layout.title ? 56 : 24, b: 44 },
        legend: isNarrow ? { orientation: "h", yref: "container", y: 0 } : {},
        // On a phone, a drag must scroll the page.
        dragmode: isNarrow ? false : undefined,
        xaxis: axis,
        yaxis: axis,
        polar: { bgcolor: "#0000", angularaxis: axis, radialaxis: axis },
      },
    };
  };

  class Figure extends HTMLElement {
    connectedCallback() {
      this.figure ??= JSON.parse(this.dataset.figure);
      const { title, height = 420 } = this.figure.layout;
      this.style.height = `${height}px`;
      this.setAttribute("role", "figure");
      this.setAttribute("aria-label", title?.text ?? "Chart");
      this.plot = document.createElement("div");
      this.replaceChildren(this.plot);
      // A figure in a closed tab has no width until the tab opens.
      this.resizes = new ResizeObserver(() => this.draw());
      this.resizes.observe(this);
    }

    disconnectedCallback() {
      this.resizes.disconnect();
      window.Plotly?.purge(this.plot);
    }

    async draw() {
      const Plotly = await plotly().catch(() => (window.hgPlotly = undefined));
      if (!Plotly) return this.replaceChildren("The chart did not load. Check the connection, and reload the page.");
      if (!this.clientWidth) return;
      const { data, layout, frames, config } = this.figure;
      const size = { width: Math.min(layout.width ?? Infinity, this.clientWidth), height: this.clientHeight };
      Plotly.react(this.plot, {
        data,
        frames,
        layout: { template: theme(this, layout), ...layout, ...size },
        config: { displayModeBar: false, ...config },
      });
    }
  }

  customElements.define("hg-figure", Figure);
  const redraw = () => document.querySelectorAll("hg-figure").forEach((figure) => figure.draw());
  new MutationObserver(redraw).observe(document.documentElement, { attributeFilter: ["data-hg-theme"] });
}
