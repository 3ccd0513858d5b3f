// The browser's storage, read afresh each time since another tab may have played.

const fallback = new Map(); // with no storage, progress lasts as long as the page

export function read(key) {
  try {
    return JSON.parse(fallback.get(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    fallback.delete(key);
  } catch {
    fallback.set(key, JSON.stringify(value));
  }
}

export function erase(key) {
  fallback.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // As above.
  }
}

export function keysFrom(prefix) {
  let keys = [...fallback.keys()];
  try {
    keys = [...new Set([...keys, ...Object.keys(localStorage)])];
  } catch {
    // As above.
  }
  return keys.filter((key) => key.startsWith(prefix));
}

export const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
