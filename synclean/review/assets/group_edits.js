// The editor's work on a word is a list of edits, each saved under a key of its own and replayed in order.
// So an undo, an unmerge or a reset only takes edits out of the list, and leaves those of other tabs in it.
//
// An edit names a group by its id. A *free* group is a branch of the current cut, and its id is that node. A group
// that the editor names, links, merges or splits becomes *kept*: it holds on to its id and its lines in every cut.
// A group that the editor made has a string as its id.

const saved = new SavedMap(() => refresh(), `synclean:1:${data.work}`);

const uniqueName = () =>
  crypto.getRandomValues(new Uint32Array(2)).reduce((name, part) => name + part.toString(36), "#");

/** The word's edits as [key, edit], oldest first. */
function editsOf(word) {
  const own = [...saved.entries()].filter(([, edit]) => edit.word === word.word);
  return own.sort(([, one], [, other]) => one.order - other.order);
}

/** The pairs that put these edits at the end of the word's list. */
function appended(word, ...edits) {
  const last = editsOf(word).at(-1)?.[1].order ?? 0;
  return edits.map((edit, step) => [uniqueName(), { ...edit, word: word.word, order: last + step + 1 }]);
}

/** What a word's edits come to. */
class Work {
  /** The names that a 0.1 page saved for nodes. Each shows in a cut that has its node as a group. */
  namesOfNodes = new Map();

  constructor(word, edits) {
    this.word = word;
    const indexOf = new Map(word.given.map((group, index) => [group.number, index]));
    this.takeUp("given", {
      groups: word.given,
      groupOfLine: word.lines.map((line) => indexOf.get(line.group)),
      confidences: word.lines.map((line) => line.confidence),
    });
    for (const [key, edit] of edits) this[edit.type](key, edit);
  }

  /** Start from the command's groups or a table's. Those that a cut would give anyway are free, and the others kept. */
  takeUp(key, { groups, groupOfLine, confidences }) {
    const members = collect(this.word.lines, (line) => groupOfLine[line.index]);
    const isAutomatic = groups.map((group, index) => this.#isAutomatic(group, members.get(index)));
    const cuts = [Math.min(groups.length, this.word.leaves), ...rangeOfCuts(this.word, 0)];
    let best;
    for (const cut of cuts) {
      const tops = topsAtCut(this.word.merges, cut);
      const nodes = groups.map((_, index) => (isAutomatic[index] ? this.#nodeOf(members.get(index), tops) : undefined));
      const free = nodes.filter((node) => node !== undefined).length;
      if (!best || free > best.free) best = { cut, nodes, free };
      if (free === groups.length) break;
    }
    const ids = best.nodes.map((node, index) => node ?? `${key}.${index}`);
    this.cut = best.cut;
    this.start = { groupOfLine, confidences, sizes: tally(groupOfLine) };
    this.startGroups = new Map(ids.map((id, rank) => [id, { ...groups[rank], rank }]));
    this.kept = new Map();
    for (const [id, { label, synset }] of this.startGroups) {
      if (typeof id === "string") this.kept.set(id, { name: label || undefined, synset, merges: [] });
    }
    /** For each line, the kept group that has it, if any. A move overrides this. */
    this.homes = groupOfLine.map((index) => (this.kept.has(ids[index]) ? ids[index] : undefined));
    this.moves = new Map();
    this.mergedInto = new Map();
  }

  recut(key, { cut }) {
    this.cut = cut;
  }

  move(key, { lines, to }) {
    if (typeof to === "string") this.#keep(to);
    for (const index of lines) this.moves.set(index, to);
  }

  rename(key, { group, name }) {
    this.#keep(group).name = name;
  }

  link(key, { group, synset }) {
    this.#keep(group).synset = synset;
  }

  /** `label` and `synset` are the automatic ones that the merged group goes on with. */
  merge(key, { group, into, label, synset }) {
    const [source, target] = [this.#keep(group), this.#keep(into)];
    const [from, to] = [this.idOf(group), this.idOf(into)];
    if (from === to) return;
    this.homes = this.homes.map((home) => (home === from ? to : home));
    this.kept.delete(from);
    this.mergedInto.set(from, to);
    this.kept.set(to, {
      name: target.name ?? source.name,
      synset: target.synset || source.synset || target.synset,
      automatic: { label, synset },
      merges: [...target.merges, key],
    });
  }

  /** The group's lines under `node` become the group `part`. The rest go on with the automatic `synset`. */
  split(key, { group, node, part, synset }) {
    const whole = this.#keep(group);
    whole.automatic = { ...whole.automatic, synset };
    this.#keep(part).automatic = { synset: "" };
    const id = this.idOf(group);
    for (const { index } of this.word.linesUnder(node)) {
      if (this.homes[index] === id) this.homes[index] = part;
      if (this.idOf(this.moves.get(index)) === id) this.moves.set(index, part);
    }
  }

  nameNodes(key, { names }) {
    this.namesOfNodes = new Map(names);
  }

  /** The id under which a group lives on after its merges. */
  idOf(id) {
    return this.mergedInto.has(id) ? this.idOf(this.mergedInto.get(id)) : id;
  }

  #keep(group) {
    const id = this.idOf(group);
    if (!this.kept.has(id)) {
      this.kept.set(id, { merges: [] });
      if (typeof id === "number") for (const { index } of this.word.linesUnder(id)) this.homes[index] ??= id;
    }
    return this.kept.get(id);
  }

  /** Whether its label and synset are those that its lines would get anyway. The command adds ` (2)` to a repeat. */
  #isAutomatic({ label, synset }, lines = []) {
    const known = this.word.branchOf(lines) ?? this.word.givenGroupOf(lines);
    // On a page that the command made from a table, any synset may have been picked by hand.
    if (!known || (synset && data.isResumed)) return false;
    const isLabel = !label || [label, label.replace(/ \(\d+\)$/, "")].includes(known.label);
    return isLabel && synset === this.word.proposedSynset(lines);
  }

  #nodeOf(lines, tops) {
    const top = tops[lines[0].leaf];
    return lines.length === this.word.sizes[top] && lines.every((line) => tops[line.leaf] === top) ? top : undefined;
  }
}

/** 1, 2, and so on, up to the most groups that the page cuts a word into, or to `needed`. */
function rangeOfCuts(word, needed) {
  const most = Math.min(word.leaves, Math.max(data.mostGroups, needed));
  return Array.from({ length: most }, (_, index) => index + 1);
}
