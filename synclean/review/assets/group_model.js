// A word's groups as the editor has shaped them.
//
// The edits of a word are { cut, names, merged, moved, added }. A group is known by its top node in the dendrogram,
// which is the same in every cut that has the group, or by a negative number if the editor added it.

const LINES_FOR_LABELS = 1500;

const edits = new SavedMap(() => refresh());
const segmenter = Intl.Segmenter && new Intl.Segmenter(data.lang || undefined, { granularity: "word" });

class Word {
  constructor({ word, merges, groups, unused, lines }) {
    Object.assign(this, { word, merges, unused, given: groups });
    this.lines = lines.map(([place, id, left, keyword, right, group, leaf, confidence, ...more]) => {
      return { place, id, left, keyword, right, group, leaf, confidence, more };
    });
    this.leaves = merges.length + 1;
    this.sizes = new Array(this.leaves).fill(0);
    for (const line of this.lines) this.sizes[line.leaf]++;
    for (const [left, right] of merges) this.sizes.push(this.sizes[left] + this.sizes[right]);
    const tops = topsAtCut(merges, groups.length);
    const byNumber = new Map(groups.map((group) => [group.number, group]));
    this.givenByNode = new Map(this.lines.map((line) => [tops[line.leaf], byNumber.get(line.group)]));
    this.collocatesByNode = new Map();
  }

  get edits() {
    return edits.get(this.word) ?? { cut: this.given.length, names: {}, merged: {}, moved: {}, added: 0 };
  }

  /** Change a copy of the edits, as one step to undo. */
  edit(change) {
    const changed = structuredClone(this.edits);
    change(changed);
    edits.update([[this.word, changed]], this);
  }

  /** The groups, largest first, and `groupOf(node)` for the one that holds a node. Moving lines keeps their numbers. */
  arrange() {
    const { cut, names, merged, moved, added } = this.edits;
    const tops = topsAtCut(this.merges, cut);
    const nodes = new Set([...tops, ...Array.from({ length: added }, (_, place) => -1 - place)]);
    const mergedTop = (node) => (nodes.has(merged[node]) ? mergedTop(merged[node]) : node);
    const groups = new Map();
    for (const node of nodes) {
      const top = mergedTop(node);
      const given = this.givenByNode.get(top);
      if (!groups.has(top)) groups.set(top, { node: top, given, weight: 0, lines: [] });
      groups.get(top).weight += this.sizes[node] ?? 0;
    }
    const groupOf = (node) => groups.get(mergedTop(node < 0 ? node : tops[this.#below(node, tops)]));
    for (const line of this.lines) groupOf(moved[line.place] ?? line.leaf).lines.push(line);

    const ordered = [...groups.values()].sort(
      (one, other) => other.weight - one.weight || (one.given?.number ?? 0) - (other.given?.number ?? 0),
    );
    ordered.forEach((group, place) => {
      group.number = place + 1;
      group.collocates = group.given?.collocates ?? this.#collocates(group.node, tops);
      const automatic = group.given?.label ?? (group.collocates.slice(0, 3).join(", ") || `group ${group.number}`);
      group.label = names[group.node] ?? automatic;
    });
    return { groups: ordered, tops, groupOf };
  }

  /** A line that was moved to a group which is now cut up goes with its largest part. */
  #below(node, tops) {
    while (tops[node] === undefined) {
      const [left, right] = this.merges[node - this.leaves];
      node = this.sizes[left] >= this.sizes[right] ? left : right;
    }
    return node;
  }

  /** For a group that only a new cut has made: the words that it has far more often than the other lines. */
  #collocates(node, tops) {
    if (!this.collocatesByNode.has(node)) {
      const inside = this.lines.filter((line) => tops[line.leaf] === node);
      this.background ??= wordCounts(this.lines);
      const here = wordCounts(inside);
      const scored = [...here.counts].map(([word, times]) => {
        const expected = (here.lines * ((this.background.counts.get(word) ?? 0) + 1)) / this.background.lines;
        return [word, times * (Math.log(times / expected) - 0.5)];
      });
      const telling = scored.filter(([word, score]) => score > 0 && word !== this.word.toLowerCase());
      telling.sort(([one, oneScore], [other, otherScore]) => otherScore - oneScore || other.length - one.length);
      this.collocatesByNode.set(node, telling.slice(0, 8).map(([word]) => word));
    }
    return this.collocatesByNode.get(node);
  }
}

/** In how many lines of an even sample each word stands. */
function wordCounts(lines) {
  const step = Math.ceil(lines.length / LINES_FOR_LABELS);
  const sample = lines.filter((_, place) => place % step === 0);
  const counts = new Map();
  for (const line of sample) {
    line.words ??= wordsIn(`${line.left.slice(-150)} ${line.right.slice(0, 150)}`.toLowerCase());
    for (const word of line.words) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return { counts, lines: sample.length };
}

function wordsIn(text) {
  const parts = segmenter ? Array.from(segmenter.segment(text), (part) => part.segment) : text.split(/[^\p{L}\p{M}]+/u);
  return new Set(parts.filter((part) => /\p{L}/u.test(part)));
}

/** Every line, in input order. A confidence holds only for the group that it was computed for. */
function groupRows(words) {
  const rows = [];
  for (const word of words) {
    for (const { number, label, given, lines } of word.arrange().groups) {
      for (const { place, id, left, keyword, right, group, confidence, more } of lines) {
        const kept = given?.number === group ? confidence : "";
        rows[place] = [id, word.word, number, label, given?.synset ?? "", left, keyword, right, kept, ...more];
      }
    }
  }
  return [data.columns, ...rows.filter(Boolean)];
}
