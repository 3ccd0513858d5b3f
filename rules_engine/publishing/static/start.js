// The first script of a site. Python takes longest, so it is set going before the rest is fetched.

import { $, say, sleep } from "./dom.js";
import { start } from "./rpc.js";

const PATIENCE = 700; // milliseconds, after which the loading screen is dressed anyway

try {
  $("stage").textContent = "";
  const listing = await (await fetch(new URL("site.json", import.meta.url))).json();
  const { ready, fetched } = start(listing, (share) => ($("progress").value = share));
  ready.catch(() => {}); // it is told when a level is wanted
  const isMap = listing.levels.length > 1 && !location.search.includes("level=");
  if (!isMap) await Promise.race([fetched, sleep(PATIENCE)]);
  const { Site } = await import("./site.js");
  await new Site(listing, ready).followLink();
} catch (error) {
  say($("stage"), error);
} finally {
  const { renew } = await import("./updates.js");
  renew();
}
