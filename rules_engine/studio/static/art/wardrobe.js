// The dress that a page wears: what a ruleset and its pack say of looks and sounds.

import { DARK, inkOn, isLight } from "./colors.js";
import { sound } from "./sound.js";

const ASSET = /^assets\/\w+\.\w+$/;
const sheet = new CSSStyleSheet();
const fonts = new Map(); // by address, the name that each goes by

/** With whole addresses for its files. */
export let worn = { theme: {} };

/** A maker's stylesheet reaches only what is in `element`, unless that is the whole page. */
export function wear(dress, element, base = document.baseURI) {
  const whole = (_, value) => (ASSET.test(value) ? new URL(value, base).href : value);
  worn = JSON.parse(JSON.stringify(dress), whole);
  const { background, font, stylesheet = "" } = worn.theme;
  tint(element, worn.theme);
  element.style.setProperty("--backdrop", background ? `url("${background}")` : "");
  element.style.setProperty("--font", font ? family(font) : "");
  const rules = stylesheet.replaceAll('url("assets/', `url("${new URL("assets/", base)}`);
  sheet.replaceSync(element === document.body ? rules : `@scope (#${element.id}) {${rules}}`);
  document.adoptedStyleSheets = [sheet];
  sound.use(worn.theme);
}

export function tint(element, { colors = {} }) {
  const { page, board, text = page && inkOn(page) } = colors;
  const { accent = page && isLight(page) ? "#c2410c" : undefined } = colors;
  const onAccent = accent && (isLight(accent) ? DARK : "#fff");
  const variables = { page, sunken: board, ink: text, accent, "on-accent": onAccent };
  element.classList.add("dressed");
  element.classList.toggle("light", Boolean(page) && isLight(page));
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, value ?? "");
  }
}

function family(address) {
  if (!fonts.has(address)) {
    fonts.set(address, `own-${fonts.size}`);
    document.fonts.add(new FontFace(fonts.get(address), `url("${address}")`));
  }
  return fonts.get(address);
}
