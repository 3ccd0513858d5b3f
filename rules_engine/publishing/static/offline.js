// The service worker of a site from `rules-engine publish`. updates.js fills its caches.

const PATIENCE = 4000; // milliseconds, for a network that is nearly down

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0].slice(self.registration.scope.length);
  if (!request.url.startsWith(self.registration.scope) || request.method !== "GET") return;
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) {
    event.respondWith(newestPage(request));
  } else if (/^(game|runtime)-\w{16}\//.test(path) && !request.headers.has("Range")) {
    // These are named by their contents, so a copy is never out of date.
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  }
});

async function newestPage(request) {
  const kept = await caches.match(self.registration.scope);
  const signal = kept && AbortSignal.timeout(PATIENCE);
  const asked = fetch(request.url, { cache: "no-cache", redirect: "manual", signal });
  if (!kept) return asked;
  return asked.then(
    (fresh) => (fresh.status < 400 ? fresh : kept),
    () => kept,
  );
}
