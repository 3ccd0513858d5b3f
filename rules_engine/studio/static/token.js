// The token from the address that the studio printed. See access.py.
// It is kept in storage, which belongs to this port alone. A cookie would go to every port.

let given = new URLSearchParams(location.search).get("token");

function token() {
  try {
    return given || localStorage.getItem("token");
  } catch {
    return null;
  }
}

/** Once the token is known to be right, so that a bad link cannot lock anyone out. */
export function keepToken() {
  if (!given) return;
  try {
    localStorage.setItem("token", given);
    history.replaceState(null, "", location.pathname);
    given = null;
  } catch {
    // Storage is switched off, so it stays in the address for a reload to find.
  }
}

export async function sign(text) {
  const encoder = new TextEncoder();
  const secret = encoder.encode(token() || crypto.randomUUID());
  const method = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", secret, method, false, ["sign"]);
  const signature = new Uint8Array(await crypto.subtle.sign(method, key, encoder.encode(text)));
  return Array.from(signature, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
