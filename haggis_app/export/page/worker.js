// Python, off the page's thread. The first message brings its files, and the rest are for widgets.

async function start({ files, lock }) {
  postMessage({ stage: "python" });
  const script = URL.createObjectURL(new Blob([files["pyodide.asm.js"]], { type: "text/javascript" }));
  importScripts("pyodide.js", script);
  // Pyodide asks for its other two files by address, and has no option to be handed them.
  const fetchFromHost = fetch;
  self.fetch = async (url, ...rest) => {
    const name = String(url).split("/").at(-1);
    const headers = { "Content-Type": "application/wasm" };
    return name in files ? new Response(files[name], { headers }) : fetchFromHost(url, ...rest);
  };
  const python = await loadPyodide({ indexURL: new URL("./", location).href, lockFileContents: lock });
  self.fetch = fetchFromHost;
  postMessage({ stage: "app" });
  python.unpackArchive(files["app.zip"], "zip");
  const bridge = python.pyimport("haggis_app.export.in_worker");
  onmessage = ({ data }) => bridge.receive(data.id, data.content, data.buffers);
  postMessage({ app: bridge.start((message, buffers) => postMessage({ message, buffers: buffers.toJs() })) });
}

onmessage = ({ data }) => start(data).catch((error) => postMessage({ failed: String(error) }));
