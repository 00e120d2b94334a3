// A word as the command grouped it: its lines, its dendrogram, and what to call any set of its lines.

class Word {
  constructor({ word, merges, groups, unused, lines }, details) {
    const { lemma, pos, synsets, branches, vocabulary } = details;
    Object.assign(this, { word, lemma, pos, merges, unused, synsets, branches, vocabulary });
    this.given = groups.map((group, index) => ({ ...group, ...details.kinds[index] }));
    this.lines = lines.map(([place, id, left, keyword, right, group, leaf, confidence, leafPlace, split], index) => {
      const [spaceBefore, spaceAfter, quotedLeft, quotedRight, quality, collocates, file] = details.lines[index];
      const text = { left, keyword, right, spaceBefore, spaceAfter, quotedLeft, quotedRight };
      return { index, place, id, group, leaf, confidence, leafPlace, split, quality, collocates, file, ...text };
    });
    this.leaves = merges.length + 1;
    this.sizes = this.linesUnderNodes(this.lines);
    this.everywhere = tally(this.lines.flatMap((line) => line.collocates));
    this.givenByNumber = new Map(this.given.map((group) => [group.number, group]));
    this.givenSizes = tally(this.lines.map((line) => line.group));
    this.glosses = new Map([
      ...groups.filter((group) => group.synset).map((group) => [group.synset, group.gloss]),
      ...unused,
      ...this.synsets.map(({ id, gloss }) => [id, gloss]),
    ]);
  }

  /** For each node of the dendrogram, how many of these lines are under it. */
  linesUnderNodes(lines) {
    const counts = new Array(this.leaves).fill(0);
    for (const line of lines) counts[line.leaf]++;
    for (const [left, right] of this.merges) counts.push(counts[left] + counts[right]);
    return counts;
  }

  linesUnder(node) {
    const nodes = new Set([node]);
    for (const below of nodes) {
      if (below >= this.leaves) nodes.add(this.merges[below - this.leaves][0]).add(this.merges[below - this.leaves][1]);
    }
    return this.lines.filter((line) => nodes.has(line.leaf));
  }

  /** The command's group, if it has just these lines. */
  givenGroupOf(lines) {
    const number = lines[0]?.group;
    const isWhole = lines.length === this.givenSizes.get(number) && lines.every((line) => line.group === number);
    return isWhole ? this.givenByNumber.get(number) : undefined;
  }

  /** The described branch that has these lines, or nearly. */
  branchOf(lines) {
    const inside = this.linesUnderNodes(lines);
    const overlap = ({ node }) => inside[node] / (lines.length + this.sizes[node] - inside[node]);
    const best = largest(this.branches, overlap);
    return best && overlap(best) >= data.nearlyABranch ? best : undefined;
  }

  /** The label, collocates and kind of a group of these lines, by the rules of `resuming.py`. */
  describe(lines) {
    const known = this.givenGroupOf(lines) ?? this.branchOf(lines);
    if (known) return known;
    const others = Math.max(this.lines.length - lines.length, 1);
    const scored = [...tally(lines.flatMap((line) => line.collocates))].map(([number, times]) => {
      const everywhere = this.everywhere.get(number);
      return { number, score: ((times / lines.length - (everywhere - times) / others) * times) / everywhere };
    });
    const telling = scored.filter(({ score }) => score > 0);
    telling.sort((one, other) => other.score - one.score || one.number - other.number);
    const collocates = telling.slice(0, data.mostCollocates).map(({ number }) => this.vocabulary[number]);
    return { label: collocates.slice(0, 3).join(", "), collocates, kind: "", phrase: "" };
  }

  /** The command's synset for a group of these lines: that of a group with which it shares most lines, both ways. */
  proposedSynset(lines) {
    const [number, shared] = largest([...tally(lines.map((line) => line.group))], ([, times]) => times) ?? [];
    const isMostly = 2 * shared > lines.length && 2 * shared > this.givenSizes.get(number);
    return isMostly ? this.givenByNumber.get(number).synset : "";
  }

  /** The node whose lines leave a group when it is split; undefined if the dendrogram does not tell them apart. */
  partToSplitOff(lines) {
    const inside = this.linesUnderNodes(lines);
    let highest;
    for (let node = 2 * this.leaves - 2; node >= this.leaves;) {
      const [left, right] = this.merges[node - this.leaves];
      const [larger, smaller] = inside[left] >= inside[right] ? [left, right] : [right, left];
      // A few lines from a branch that is mostly elsewhere were brought here by hand, and should stay.
      if (2 * inside[smaller] > this.sizes[smaller]) return smaller;
      if (inside[smaller]) highest ??= smaller;
      node = larger;
    }
    return highest;
  }
}

/** How often each value occurs, in order of first appearance. */
function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** The items by their key, in order of first appearance. */
function collect(items, keyOfItem) {
  const lists = new Map();
  for (const item of items) {
    const key = keyOfItem(item);
    if (!lists.has(key)) lists.set(key, []);
    lists.get(key).push(item);
  }
  return lists;
}

/** Of items with the same size, the first. */
const largest = (items, size) => items.reduce((best, item) => (size(item) > size(best) ? item : best), items[0]);
const mostCommon = (values) => largest([...tally(values)], ([, times]) => times)?.[0];
