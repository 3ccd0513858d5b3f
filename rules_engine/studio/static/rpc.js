// The protocol of `rules-engine serve`, over HTTP.

import { keepToken, sign } from "./token.js";

let run = null; // of the studio, while it is known to be ours

/** Believes only a server that has the token. Otherwise the error is `locked`. */
async function post(body) {
  const challenge = crypto.randomUUID();
  const headers = {
    "Content-Type": "application/json",
    Authorization: `Bearer ${await sign(`page ${run}`)}`,
    "Studio-Challenge": challenge,
  };
  const response = await fetch("rpc", { method: "POST", headers, body }).catch(() => null);
  const ours = response?.headers.get("Studio-Proof") === (await sign(`studio ${challenge}`));
  run = ours ? response.headers.get("Studio-Run") : null;
  if (!response) throw new Error("The studio is not running.");
  if (!ours)
    throw Object.assign(new Error("Open the address that the studio printed."), { locked: true });
  keepToken();
  return response;
}

export async function call(method, params = {}) {
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  if (!run) await post(""); // a stranger on the port gets none of the text
  let response = await post(body);
  if (response.status === 401) response = await post(body); // it was restarted
  const { result, error } = await response.json();
  if (error) throw Object.assign(new Error(error.message), error.data);
  return result;
}

/** Frees a ruleset or a game. It may be gone already, which is as good. */
export function close(handle) {
  if (handle) call("close", { handle }).catch(() => {});
}
