// Draws `data-chart` elements with plotly.js, which is fetched only when a first chart is shown:
// from the address that our own pages give in a meta tag, or else from the kernel.

import { afterPaint } from "./page.js";

const PALETTE = ["#2f8f6b", "#d9822b", "#7c62c9", "#3f7fd6", "#cf4a5a", "#a8923a"];
const drawn = new WeakMap();

export function drawCharts(charts, askKernel) {
  const stale = (node) => node.isConnected && drawn.get(node) !== version(node);
  if (!charts.some(stale)) return;
  plotly(askKernel).then(
    (Plotly) => afterPaint(() => charts.filter(stale).forEach((node) => draw(Plotly, node))),
    () => (window.hgPlotly = undefined),
  );
}

export function freeChart(node) {
  if (drawn.delete(node)) window.Plotly?.purge(node);
}

const version = (node) => node.dataset.chart + getComputedStyle(node).color + node.clientWidth;

function plotly(askKernel) {
  const served = document.querySelector('meta[name="hg-plotly"]')?.content;
  window.hgPlotly ??= Promise.resolve(served ?? askKernel()).then(
    (src) =>
      new Promise((resolve, reject) => {
        const script = Object.assign(document.createElement("script"), { src, onerror: reject });
        script.onload = () => resolve(window.Plotly);
        document.head.append(script);
      }),
  );
  return window.hgPlotly;
}

function draw(Plotly, node) {
  if (!node.clientWidth) return;
  drawn.set(node, version(node));
  const { data, layout = {} } = JSON.parse(node.dataset.chart);
  const size = { width: node.clientWidth, height: node.clientHeight };
  const options = { displayModeBar: false, staticPlot: layout.hovermode === false };
  Plotly.react(node, data, { ...layout, ...size, template: theme(node) }, options);
}

function theme(node) {
  const { color, fontFamily, fontSize } = getComputedStyle(node);
  const axis = { gridcolor: "#8883", zerolinecolor: "#8889", automargin: true, fixedrange: true };
  return {
    layout: {
      font: { color, family: fontFamily, size: parseFloat(fontSize) * 0.82 },
      paper_bgcolor: "#0000",
      plot_bgcolor: "#0000",
      colorway: PALETTE,
      margin: { l: 44, r: 12, t: 16, b: 36 },
      title: { automargin: true },
      xaxis: axis,
      yaxis: axis,
    },
  };
}
