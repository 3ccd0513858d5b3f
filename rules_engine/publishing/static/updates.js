// Keeping a site for playing offline, and leaving a copy that is out of date.

const TOP = new URL("..", import.meta.url).href;
const OWN = new URL(".", import.meta.url).href.slice(TOP.length, -1);

const latestPage = () => fetch(TOP + "index.html", { cache: "no-cache" });

/** A browser may have taken this page from its cache, unasked. */
export async function renew() {
  try {
    const latest = /game-\w{16}/.exec(await (await latestPage()).text())?.[0];
    if (!latest || latest === OWN || sessionStorage.getItem("renewed") === latest) return;
    sessionStorage.setItem("renewed", latest);
    location.reload();
  } catch {
    // It is offline, so this is the latest that there is.
  }
}

export async function keepOffline({ runtime, sizes, files }) {
  try {
    await navigator.serviceWorker.register(TOP + "offline.js");
    const page = await latestPage();
    if (!(await page.clone().text()).includes(OWN)) return;
    await fill(runtime, Object.keys(sizes));
    await fill(OWN, [...Object.keys(files), "site.json"]);
    // Last, so that the page that is kept never names a file that is not.
    await (await caches.open(`${TOP} page`)).put(TOP, new Response(await page.blob()));
    const parts = (await caches.keys()).filter((name) => name.startsWith(`${TOP} part `));
    const stale = parts.filter((name) => !name.endsWith(OWN) && !name.endsWith(runtime));
    // The latest of those may be open in another tab.
    await Promise.all(stale.slice(0, -2).map((name) => caches.delete(name)));
    document.documentElement.dataset.offline = "ready";
  } catch {
    // This browser keeps nothing for such a page, or is offline already.
  }
}

async function fill(folder, names) {
  const cache = await caches.open(`${TOP} part ${folder}`);
  if ((await cache.keys()).length) return;
  await cache.addAll(names.map((name) => `${TOP}${folder}/${name}`));
}
