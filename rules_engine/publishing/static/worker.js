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

async function start({ runtime, sizes, files }) {
  const folder = new URL(`../${runtime}/`, import.meta.url);
  const large = ["pyodide.asm.wasm", "python_stdlib.zip.deflated", "packages.zip.deflated"];
  const total = large.reduce((sum, name) => sum + sizes[name], files["levels.zip.deflated"]);
  let loaded = 0;
  const count = (bytes) => postMessage({ progress: (0.6 * (loaded += bytes)) / total });
  const [program, library, packages] = large.map((name) => download(new URL(name, folder), count));
  const levels = download(new URL("levels.zip.deflated", import.meta.url), count);
  // Pyodide fetches for itself, with no progress, and needs a media type that some servers lack.
  const { fetch } = globalThis;
  const fetched = { "pyodide.asm.wasm": program, "python_stdlib.zip": library };
  globalThis.fetch = (url, options) =>
    fetched[String(url).split("/").at(-1)] ?? fetch(url, options);
  const buffers = [packages, levels].map(async (response) => (await response).arrayBuffer());
  const [python, archives] = await Promise.all([
    startPython(folder),
    Promise.all(buffers).finally(() => postMessage({ fetched: true })),
    program,
    library,
  ]);
  postMessage({ progress: 0.8 });
  for (const archive of archives) unpack(archive, python.FS);
  // Importing leaves little garbage, so looking for it would only delay the start.
  return python.runPython(`
    import gc, sys
    sys.path.append("/site")
    sys.dont_write_bytecode = True
    gc.disable()
    import head_start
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
  if (!response.ok)
    throw new Error(`${url.pathname.split("/").at(-1)} is missing (${response.status})`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const type = url.pathname.endsWith(".wasm") ? "application/wasm" : "application/zip";
  let body = response.body.pipeThrough(counter);
  if (url.pathname.endsWith(".deflated"))
    body = body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(body, { headers: { "Content-Type": type } });
}

/** A zip whose files are stored as they are. Python would take ten times as long over it. */
function unpack(archive, system) {
  const bytes = new DataView(archive);
  const folders = new Set();
  for (let at = 0; bytes.getUint32(at, true) === 0x04034b50; ) {
    const [size, name, extra] = [
      bytes.getUint32(at + 18, true),
      ...[26, 28].map((field) => bytes.getUint16(at + field, true)),
    ];
    const path = `/site/${new TextDecoder().decode(new Uint8Array(archive, at + 30, name))}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) system.mkdirTree(folder);
    folders.add(folder);
    at += 30 + name + extra;
    system.writeFile(path, new Uint8Array(archive, at, size), { canOwn: true });
    at += size;
  }
}
