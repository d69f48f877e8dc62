// The part of anywidget's interface that our screens use, over messages from the worker.

export function widgetsOf(worker, plotly) {
  const models = new Map();
  const scripts = new Map();

  function modelOf(id, state) {
    const handlers = new Map();
    const listeners = (name) => handlers.get(name) ?? handlers.set(name, new Set()).get(name);
    const tell = (name, ...args) => [...listeners(name)].forEach((handler) => handler(...args));
    return {
      get: (name) => state[name],
      on: (name, handler) => listeners(name).add(handler),
      off: (name, handler) => listeners(name).delete(handler),
      send(content, _callbacks, buffers = []) {
        if (content.want !== "plotly") worker.postMessage({ id, content: JSON.stringify(content), buffers });
        else plotly().then((script) => tell("msg:custom", { do: "plotly" }, [script]), () => (window.hgPlotly = undefined));
      },
      receive({ method, state: changes, content }, buffers) {
        if (method === "custom") return tell("msg:custom", content, buffers);
        Object.assign(state, changes);
        for (const name of Object.keys(changes)) tell(`change:${name}`);
      },
    };
  }

  worker.addEventListener("message", ({ data: { message, buffers } }) => {
    if (!message) return;
    const { type, id, data } = JSON.parse(message);
    if (type === "comm_open") models.set(id, modelOf(id, data.state));
    else if (type === "comm_close") models.delete(id);
    else models.get(id)?.receive(data, buffers);
  });

  const host = {
    async getWidget(reference) {
      const model = models.get(reference.replace("anywidget:", ""));
      const source = model.get("_esm");
      if (!scripts.has(source)) scripts.set(source, import(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))));
      const { render } = (await scripts.get(source)).default;
      return { render: ({ el, signal }) => signal.addEventListener("abort", render({ model, el, host, signal })) };
    },
  };
  return host;
}
