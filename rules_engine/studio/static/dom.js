// Building the page. Strings always become text nodes, so nothing in a ruleset can be markup.

export const $ = (id) => document.getElementById(id);

export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 1 });

export function plural(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : noun.endsWith("ch") ? "es" : "s"}`;
}

/** Shows text, or an error, in a message line. */
export function say(element, message = "") {
  element.textContent = message instanceof Error ? message.message : message;
  element.classList.toggle("bad", message instanceof Error);
}

let toastTimer;

export function toast(message) {
  say($("toast"), message);
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), 5000);
}

export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
