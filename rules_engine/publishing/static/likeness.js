// Knowing a game, and each of its levels, again after its maker has changed them.

const NUMBERING = /^(level|stage|puzzle)?[\s_-]*\d*[\s_.-]*/i;

/** A name or a file without its number, which leaves nothing of "Level 3". */
const gist = (text = "") => text.replace(NUMBERING, "").toLowerCase();

const agree = (a, b) => Boolean(a) && a === b;

/** How much speaks for two levels being one. Below 2, they share no more than a number. */
function likeness(a, b) {
  if (a.id && b.id) return a.id === b.id ? 100 : 0;
  const signs = [
    [agree(a.rules, b.rules), 4],
    [agree(a.layout, b.layout), 2],
    [agree(gist(a.name), gist(b.name)), 4],
    [agree(gist(a.file), gist(b.file)), 4],
    [agree(a.name, b.name), 0.5],
    [agree(a.file, b.file), 0.5],
  ];
  return signs.reduce((sum, [holds, weight]) => sum + holds * weight, 0);
}

/** For each level, the known one that it is. The likest pairs go first. */
export function paired(levels, known) {
  const pairs = levels.flatMap((level) => known.map((old) => [likeness(level, old), level, old]));
  const [found, taken] = [new Map(), new Set()];
  for (const [, level, old] of pairs.filter(([score]) => score).sort((a, b) => b[0] - a[0])) {
    if (found.has(level) || taken.has(old)) continue;
    found.set(level, old);
    taken.add(old);
  }
  return found;
}

/**
 * The known game that a site is. Without ids, it takes two of the title, the path and the levels:
 * any one is often shared by games that have nothing to do with each other.
 */
export function recognised(site, path, known) {
  const score = (old) => {
    if (site.id && old.id) return site.id === old.id ? 10 : 0;
    const alike = [...paired(site.levels, old.levels)].filter(([a, b]) => likeness(a, b) >= 2);
    const sharesLevels = 2 * alike.length >= Math.min(site.levels.length, old.levels.length);
    return 1.2 * (site.title === old.title) + 1.1 * sharesLevels + old.paths.includes(path);
  };
  const [best] = known.toSorted((a, b) => score(b) - score(a));
  return best && score(best) >= 2 ? best : null;
}

export const isTelling = (file) => gist(file) !== "";
