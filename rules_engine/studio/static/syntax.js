// Colouring TOML and YAML. It only has to look right: the engine does the parsing.

import { html } from "./dom.js";

const TOKEN = new RegExp(
  [
    /(?<comment>(?<!\S)#.*)/,
    /(?<table>^\[\[?[^\]=,]+\]\]?)/,
    /(?<key>(?:(?<![\w.-])[\w.-]+|"[^"]*")(?=\s*=(?!=)|:(?:\s|$)))/,
    /(?<string>""".*|"(?:\\.|[^"\\])*"?|'[^']*'?)/,
    /(?<number>\b(?:\d[\d_.]*|true|false)\b)/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);
const LONGEST_COLOURED = 1000;

/** Each line's text, and whether it starts inside a string of several lines. */
export function splitLines(text) {
  let inString = false;
  return text.split("\n").map((line) => {
    const entry = { text: line, inString };
    if (line.split('"""').length % 2 === 0) inString = !inString;
    return entry;
  });
}

export function colour({ text, inString }) {
  if (inString) return [html("span", { class: "string" }, text)];
  if (text.length > LONGEST_COLOURED) return [text];
  const pieces = [];
  let end = 0;
  for (const token of text.matchAll(TOKEN)) {
    const kind = Object.keys(token.groups).find((name) => token.groups[name]);
    pieces.push(text.slice(end, token.index), html("span", { class: kind }, token[0]));
    end = token.index + token[0].length;
  }
  return [...pieces, text.slice(end)];
}
