// Wiring the panels together.

import { wear } from "./art/wardrobe.js";
import { $, say, sleep, toast } from "./dom.js";
import { fillGallery } from "./gallery.js";
import { Inspect } from "./inspect.js";
import { recall, remember, rememberFor } from "./memory.js";
import { Pack } from "./pack.js";
import { Paint } from "./paint.js";
import { Play } from "./play.js";
import { speak } from "./player/words.js";
import { call } from "./rpc.js";
import { Simulate } from "./simulate.js";
import { Source } from "./source.js";

const POLL_PAUSE = 500;

const { file, subject, bundled, bots, pack: isPack } = await admitted();
rememberFor(subject);
const source = new Source({ file, subject }, showRules);
const paint = new Paint(source);
const play = new Play(bots);
const simulate = new Simulate(bots);
const pack = isPack && new Pack(source, showTab);
const inspect = new Inspect({
  onExample: (example) => source.addExample(example),
  onPlay(kept) {
    showTab("play");
    play.begin({ kept });
  },
});

/** Waits for the token, which another tab may be given. */
async function admitted() {
  for (;;) {
    const about = await call("studio.about").catch((error) => error);
    $("no-token").hidden = !about.locked;
    if (about.subject) return about;
    await sleep(POLL_PAUSE);
  }
}

async function showRules(rules, how) {
  document.title = `${rules.name} · Studio`;
  $("name").textContent = rules.name;
  $("description").textContent = rules.description;
  $("workspace").classList.add("loaded");
  $("publish").hidden = !rules.playable;
  speak([rules.dress.languages]);
  wear(rules.dress, $("scene"));
  simulate.setRules(rules);
  paint.setRules(rules);
  if (pack) pack.setRules(rules);
  inspect.setRules(rules, how); // not awaited: saving an example waits for this very load
  await play.setRules(rules, how);
}

function showTab(name) {
  $("workspace").dataset.tab = name;
  if (pack) remember("tab", name, "");
  if (name === "pack") pack.refresh();
  for (const tab of document.querySelectorAll("nav button")) {
    tab.setAttribute("aria-current", tab.dataset.tab === name);
  }
}

async function showGallery(shown) {
  $("gallery").hidden = !shown;
  $("workspace").hidden = shown;
  $("show-gallery").textContent = shown ? "Back" : "Games";
  $("show-gallery").hidden = Boolean(file) || (shown && !source.rules);
  if (shown && !$("games").children.length) await fillGallery(openBundled);
}

async function openBundled(name) {
  const hasWork = source.dirty || inspect.painted || play.begun;
  if (hasWork && !confirm("Leave your edits, board and game behind?")) return;
  const ruleset = await call("studio.bundled", { name });
  await source.open(ruleset.file, { text: ruleset.text });
  showTab(source.rules?.playable ? "play" : "inspect");
  showGallery(false);
}

async function publish() {
  $("publish").disabled = true;
  $("published").hidden = false;
  say($("published-text"), "Publishing… The first time, this fetches Python for the browser.");
  const done = ({ folder }) => `The site is in ${folder}. Put that folder on any file server.`;
  say($("published-text"), await source.publish().then(done, (error) => error));
  $("publish").disabled = false;
}

function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  withStorage((storage) => (storage.theme = root.dataset.theme));
}

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // The browser forbids it, so the theme lasts only as long as the page.
  }
}

addEventListener("unhandledrejection", (event) => toast(event.reason));
for (const tab of document.querySelectorAll("nav button"))
  tab.onclick = () => showTab(tab.dataset.tab);
$("publish").onclick = publish;
$("dismiss").onclick = () => ($("published").hidden = true);
$("theme").onclick = switchTheme;
$("show-gallery").onclick = () => showGallery($("gallery").hidden);
$("to-inspect").onclick = () => {
  inspect.open(play.position);
  showTab("inspect");
};
withStorage(({ theme }) => theme && (document.documentElement.dataset.theme = theme));

showTab(pack ? (recall("tab", "") ?? "pack") : "play");
if (source.restore()) showGallery(false);
else if (bundled) openBundled(bundled);
else showGallery(!file);
for (;;) {
  await source.poll();
  await sleep(POLL_PAUSE);
}
