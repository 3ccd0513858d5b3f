// Keys, wherever the focus is.

/** A letter in lower case, whatever Caps Lock says; on a layout with no Latin letters, by its place. */
export function keyOf({ key = "", code = "" }) {
  if (key.length !== 1) return key;
  return key > "~" && code.startsWith("Key") ? code[3].toLowerCase() : key.toLowerCase();
}

/** Calls `onKey(event)` for a plain key that no field or button wants. It returns whether it took it. */
export function watchKeys(onKey) {
  addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey, altKey } = event;
    const key = keyOf(event);
    const presses = (key === "Enter" || key === " ") && target.closest("button, summary, a");
    if (ctrlKey || metaKey || altKey || presses || target.closest("input, textarea, select"))
      return;
    if (onKey(event)) event.preventDefault();
  });
  // Or Space would press the last button again, and not play.
  addEventListener("click", ({ detail, target }) => detail && target.closest("button")?.blur());
  // And the arrows would go through a list's options, unless they are doing so on purpose.
  let isBrowsing = false;
  addEventListener("keydown", ({ key }) => (isBrowsing = key?.startsWith("Arrow")));
  addEventListener("keyup", () => (isBrowsing = false));
  addEventListener("change", ({ target }) => !isBrowsing && target.closest("select")?.blur());
}
