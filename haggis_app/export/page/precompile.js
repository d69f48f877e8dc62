// Run by Node.js at export: starts the app as a visitor would, and saves the bytecode of what it imports.

const { readFileSync, writeFileSync } = require("fs");
const [runtime, app, out] = process.argv.slice(2);

require(`${runtime}/pyodide.js`)
  .loadPyodide({ indexURL: runtime })
  .then((python) => {
    python.unpackArchive(new Uint8Array(readFileSync(app)), "zip");
    writeFileSync(out, python.pyimport("haggis_app.export.in_worker").bytecode().toJs());
  });
