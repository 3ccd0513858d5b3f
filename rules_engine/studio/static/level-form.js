// The form for a level's budget and goals.

import { $, html } from "./dom.js";

const KINDS = {
  score: "Score",
  collect: "Collect",
  clear: "Clear",
  bring: "Bring down",
  when: "Formula",
};
const FIRST_BUDGET = 20;

export const isIngredient = ({ symbol, becomes, fixed }) => becomes === symbol && !fixed;

/** A field that is being stepped or typed in is ahead of the text. */
export function showNumber(field, value) {
  if (document.activeElement !== field) field.value = value ?? "";
}

/** `onChange` gets a function from the level, as it is by then, to the values to write by dotted key. */
export function showGoals(rules, onChange, onBring) {
  const { level, layers } = rules.sketch;
  const goals = level?.goals ?? [];
  const write = (change) =>
    onChange((now) =>
      now
        ? { "level.goals": change(now.goals) }
        : { level: { moves: FIRST_BUDGET, goals: change([]) } },
    );
  const plain = rules.tiles.filter((tile) => !tile.kind && !tile.hole);
  const tiles = plain.map(({ symbol, name }) => [symbol, name]);
  const ingredients = plain.filter(isIngredient).map(({ symbol, name }) => [symbol, name]);
  const layerNames = Object.keys(layers).map((name) => [name, name]);
  const fresh = {
    score: { score: 1000 },
    when: { when: "chain >= 3" },
    collect: { collect: tiles[0]?.[0], count: 20 },
    clear: { clear: [...layerNames, ...tiles][0]?.[0] },
  };
  const rows = goals.map((goal, index) => {
    const kind = Object.keys(KINDS).find((name) => name in goal);
    const put = (next) => write((now) => now.with(index, next));
    const set = (key, value) => write((now) => now.with(index, { ...now[index], [key]: value }));
    const amount = kind === "score" ? "score" : "count";
    const targets = { clear: [...layerNames, ...tiles], collect: tiles, bring: ingredients }[kind];
    const onchange = ({ target }) => put({ when: target.value });
    const remove = html(
      "button",
      { "aria-label": "Remove this goal", onclick: () => write((now) => now.toSpliced(index, 1)) },
      "✕",
    );
    remove.disabled = goals.length === 1;
    return html(
      "li",
      {},
      choice("Kind of goal", Object.entries(KINDS), kind, (next) =>
        next === "bring" ? onBring(index) : put(fresh[next]),
      ),
      targets && choice("Of what", targets, goal[kind], (next) => set(kind, next)),
      kind === "when" && html("input", { "aria-label": "Formula", value: goal.when, onchange }),
      kind !== "clear" && kind !== "when" && count(goal[amount], (next) => set(amount, next)),
      remove,
    );
  });
  const isTyping = document.activeElement.matches("#goal-rows input");
  if (!isTyping || rows.length !== $("goal-rows").children.length)
    $("goal-rows").replaceChildren(...rows);
  $("add-goal").onclick = () =>
    write((now) => [...now, fresh[layerNames.length && !now.length ? "clear" : "score"]]);
  showNumber($("budget"), level?.moves);
  $("budget").onchange = ({ target: { valueAsNumber: moves } }) =>
    onChange(() => ({ "level.moves": moves }));
  $("budget").disabled = $("tune").disabled = !level;
  $("level").hidden = !rules.playable || rules.players > 1;
}

function choice(label, options, value, onChoose) {
  const listed = options.some(([key]) => key === value)
    ? options
    : [[value, String(value)], ...options];
  const onchange = ({ target }) => onChoose(listed[target.selectedIndex][0]);
  const select = html(
    "select",
    { "aria-label": label, onchange },
    listed.map(([, name]) => new Option(name)),
  );
  select.selectedIndex = listed.findIndex(([key]) => key === value);
  return select;
}

function count(value, onCount) {
  const onchange = ({ target }) => onCount(target.value ? target.valueAsNumber : undefined);
  return html("input", {
    type: "number",
    min: 1,
    placeholder: "all",
    "aria-label": "How many",
    value: value ?? "",
    onchange,
  });
}
