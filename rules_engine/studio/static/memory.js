// What a tab remembers through a reload. Each file has its own.

let subject = "";

export function rememberFor(name) {
  subject = name;
}

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`${subject} ${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    sessionStorage.setItem(`${subject} ${name}`, JSON.stringify(value));
  } catch {
    // Storage is full or switched off. The page still warns before it drops unsaved text.
  }
}
