// The protocol of `rules-engine serve`, over HTTP.

export async function call(method, params = {}) {
  const response = await fetch("rpc", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
  }).catch(() => {
    throw new Error("The studio is not running.");
  });
  const { result, error } = await response.json();
  if (error) throw Object.assign(new Error(error.message), error.data);
  return result;
}

/** Frees a ruleset or a game. It may be gone already, which is as good. */
export function close(handle) {
  if (handle) call("close", { handle }).catch(() => {});
}
