// Python and the engine, off the page's thread. It answers the protocol's messages, as text.

let answer;

addEventListener("message", async ({ data }) => {
  if (typeof data === "string") return postMessage({ reply: replyTo(data) });
  try {
    answer = await start(data);
    postMessage({ ready: true });
  } catch (error) {
    postMessage({ failure: String(error?.message ?? error) });
  }
});

/** Each message gets one reply, or later ones would reach the wrong caller. */
function replyTo(message) {
  try {
    return answer(message);
  } catch (error) {
    return JSON.stringify({ error: { message: String(error?.message ?? error) } });
  }
}

async function start({ runtime, sizes }) {
  const folder = new URL(`../${runtime}/`, import.meta.url);
  const urlOf = (name) => new URL(name, name === "engine.zip" ? import.meta.url : folder).href;
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const count = (bytes) => postMessage({ progress: (0.6 * (loaded += bytes)) / total });
  const responses = new Map(
    Object.keys(sizes).map((name) => [urlOf(name), download(urlOf(name), count)]),
  );
  // Pyodide fetches for itself, with no progress, and needs a media type that some servers lack.
  const { fetch } = globalThis;
  globalThis.fetch = (url, options) => responses.get(String(url)) ?? fetch(url, options);
  const packages = Object.keys(sizes).filter(
    (name) => name.endsWith(".whl") || name === "engine.zip",
  );
  const [python, archives] = await Promise.all([
    startPython(folder),
    Promise.all(packages.map(async (name) => (await responses.get(urlOf(name))).arrayBuffer())),
    ...responses.values(),
  ]);
  postMessage({ progress: 0.8 });
  for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir: "/site" });
  // Importing leaves little garbage, so looking for it would only delay the start.
  return python.runPython(`
    import gc, sys
    sys.path.append("/site")
    sys.dont_write_bytecode = True
    gc.disable()
    from rules_engine.publishing.guest import open_site
    answer = open_site("/site")
    gc.freeze()
    gc.enable()
    answer
  `);
}

async function startPython(folder) {
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, folder)));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(scripts);
  return loadPyodide({ indexURL: folder.href, createPyodideModule });
}

async function download(url, count) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.split("/").at(-1)} is missing (${response.status})`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const type = url.endsWith(".wasm") ? "application/wasm" : "application/zip";
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": type } });
}
