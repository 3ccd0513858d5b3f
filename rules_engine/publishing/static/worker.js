// Python and the engine, off the page's thread. It answers the protocol's messages, as text.

const MEDIA_TYPES = { wasm: "application/wasm" };

let answer;

addEventListener("message", async ({ data }) => {
  try {
    if (typeof data === "string") return postMessage({ reply: answer(data) });
    answer = await start(data);
    postMessage({ ready: true });
  } catch (error) {
    postMessage({ failure: String(error?.message ?? error) });
  }
});

async function start({ runtime, sizes }) {
  const folder = new URL(`../${runtime}/`, import.meta.url);
  const urlOf = (name) => new URL(name, name === "engine.zip" ? import.meta.url : folder).href;
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const count = (bytes) => postMessage({ progress: (0.6 * (loaded += bytes)) / total });
  const [files, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    Promise.all(Object.keys(sizes).map(async (name) => [urlOf(name), await download(urlOf(name), count)])),
    import(urlOf("pyodide.js")),
    import(urlOf("pyodide.asm.js")),
  ]);
  serveFromMemory(new Map(files));
  const python = await loadPyodide({ indexURL: folder.href, createPyodideModule });
  postMessage({ progress: 0.8 });
  for (const [url, bytes] of files) {
    if (url.endsWith(".whl") || url === urlOf("engine.zip")) python.unpackArchive(bytes, "zip", { extractDir: "/site" });
  }
  python.runPython("import sys; sys.path.append('/site')");
  return python.pyimport("rules_engine.publishing.guest").open_site("/site");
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
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/** Pyodide fetches for itself, with no progress, and needs a media type that some servers lack. */
function serveFromMemory(files) {
  const { fetch } = globalThis;
  globalThis.fetch = async (url, options) => {
    if (!files.has(String(url))) return fetch(url, options);
    const type = MEDIA_TYPES[String(url).split(".").at(-1)] ?? "application/octet-stream";
    return new Response(files.get(String(url)), { headers: { "Content-Type": type } });
  };
}
