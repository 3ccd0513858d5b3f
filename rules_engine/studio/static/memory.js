// What a tab remembers through a reload. Each file has its own, and "" is of none.

let subject = "";

export function rememberFor(name) {
  subject = name;
}

export function recall(name, of = subject) {
  try {
    return JSON.parse(sessionStorage.getItem(`${of} ${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value, of = subject) {
  try {
    sessionStorage.setItem(`${of} ${name}`, JSON.stringify(value));
  } catch {
    // Storage is full or switched off. The page still warns before it drops unsaved text.
  }
}
