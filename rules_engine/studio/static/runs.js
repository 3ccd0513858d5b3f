// Following a simulation or a tuning, which runs in the studio's background.

import { sleep } from "./dom.js";
import { call } from "./rpc.js";

const POLL_PAUSE = 200;

/** Calls `onProgress` until the run is done, and returns its last report. */
export async function follow(run, onProgress) {
  for (;;) {
    const progress = await call("studio.progress", { run });
    onProgress(progress);
    if (progress.done) return progress;
    await sleep(POLL_PAUSE);
  }
}
