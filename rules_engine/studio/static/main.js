// Wiring the panels together.

import { $, sleep, toast } from "./dom.js";
import { fillGallery } from "./gallery.js";
import { Inspect } from "./inspect.js";
import { Play } from "./play.js";
import { call } from "./rpc.js";
import { Simulate } from "./simulate.js";
import { Source } from "./source.js";

const POLL_PAUSE = 500;

const { file, bundled, bots } = await call("studio.about");
const source = new Source(file, showRules);
const play = new Play(bots);
const simulate = new Simulate(bots);
const inspect = new Inspect({
  onExample: (board, name) => source.addExample(board, name),
  onPlay(board) {
    showTab("play");
    play.begin({ board });
  },
});

async function showRules(rules, how) {
  document.title = `${rules.name} · Studio`;
  $("name").textContent = rules.name;
  $("description").textContent = rules.description;
  $("workspace").classList.add("loaded");
  simulate.setRules(rules);
  inspect.setRules(rules, how); // not awaited: saving an example waits for this very load
  await play.setRules(rules, how);
}

function showTab(name) {
  $("workspace").dataset.tab = name;
  for (const tab of document.querySelectorAll("nav button")) {
    tab.setAttribute("aria-current", tab.dataset.tab === name);
  }
}

async function showGallery(shown) {
  $("gallery").hidden = !shown;
  $("workspace").hidden = shown;
  $("show-gallery").textContent = shown ? "Back" : "Games";
  $("show-gallery").hidden = Boolean(file) || !source.rules;
  if (shown && !$("games").children.length) await fillGallery(openBundled);
}

async function openBundled(name) {
  if (source.dirty && !confirm("Leave your edits behind?")) return;
  const ruleset = await call("studio.bundled", { name });
  await source.open(ruleset.file, { text: ruleset.text });
  showTab(source.rules?.playable ? "play" : "inspect");
  showGallery(false);
}

function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = localStorage.theme =
    (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
}

addEventListener("unhandledrejection", (event) => toast(event.reason));
for (const tab of document.querySelectorAll("nav button"))
  tab.onclick = () => showTab(tab.dataset.tab);
$("theme").onclick = switchTheme;
$("show-gallery").onclick = () => showGallery($("gallery").hidden);
$("to-inspect").onclick = () => {
  inspect.open(play.state.grid);
  showTab("inspect");
};
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;

showTab("play");
if (bundled) openBundled(bundled);
else showGallery(!file);
for (;;) {
  await source.poll();
  await sleep(POLL_PAUSE);
}
