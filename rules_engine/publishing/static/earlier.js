// Carrying over what a site of the first release stored. Nothing else knows that format.

import { isTelling, paired } from "./likeness.js";
import { keysFrom, read, write } from "./storage.js";

const PREFIX = "rules-engine /";

/**
 * It kept one record for each path, by the names of the levels' files. That of another path is
 * taken only if its files are telling, and are ours. A record stays, marked with who has had it.
 */
export function carryOver(progress, levels, path) {
  for (const key of keysFrom(PREFIX)) {
    const record = read(key);
    if (!record || (record.heir && record.heir !== progress.key)) continue;
    const names = Object.keys(record).filter((name) => /^(best|games) /.test(name));
    const files = [...new Set(names.map((name) => name.replace(/^\w+ /, "")))];
    const known = files.map((file) => ({ file }));
    const pairs = paired(levels, known);
    const isHere = key === `rules-engine ${path}`;
    if (!isHere && !(pairs.size === files.length && files.some(isTelling))) continue;
    // A site of one game had its file's name, which may be all that has changed.
    if (isHere && levels.length === 1 && known.length === 1) pairs.set(levels[0], known[0]);
    if (!pairs.size) continue;
    for (const [level, { file }] of pairs) {
      progress.reach(level);
      if (record[`best ${file}`]) progress.record(level, record[`best ${file}`]);
      const games = record.heir ? [] : (record[`games ${file}`] ?? []);
      games.forEach(({ seed, moves, over }, age) => {
        const game = { key: `earlier-${age}`, seed, moves, over, left: age > 0, live: false };
        progress.keep(level, game);
      });
    }
    if (!record.heir && "opponent" in record) progress.remember("opponent", record.opponent);
    write(key, { ...record, heir: progress.key });
  }
}
