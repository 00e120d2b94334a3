// A word's groups as the editor has shaped them.

const words = data.words.map((word, index) => new Word(word, data.details[index]));
const arrangements = new Map();

/** The word's arrangement now. It is worked out again only when its edits have changed. */
function arrange(word) {
  const edits = editsOf(word);
  const keys = edits.map(([key]) => key).join();
  if (arrangements.get(word)?.keys !== keys) {
    arrangements.set(word, { keys, arrangement: new Arrangement(new Work(word, edits)) });
  }
  return arrangements.get(word).arrangement;
}

/**
 * A group has `lines`, and a `core`: the lines that it would have if none had been moved. Its number and automatic
 * label come from the core, so that they hold still while the editor moves lines by their digits.
 */
class Arrangement {
  constructor(work) {
    const { word } = work;
    Object.assign(this, { word, work, tops: topsAtCut(word.merges, work.cut) });
    const cores = collect(word.lines, (line) => work.homes[line.index] ?? this.tops[line.leaf]);
    const ids = new Set([...cores.keys(), ...work.kept.keys()]);
    const groups = new Map(
      [...ids].map((id) => [id, { id, core: cores.get(id) ?? [], lines: [], kept: work.kept.get(id) }]),
    );
    this.coreGroupOf = (line) => groups.get(work.homes[line.index] ?? this.tops[line.leaf]);

    // A line that was moved to a free group which another cut has since divided goes with its largest part.
    const destination = (id) => groups.get(id) ?? mostCommon(word.linesUnder(id).map(this.coreGroupOf));
    const destinations = new Map([...new Set(work.moves.values())].map((id) => [id, destination(work.idOf(id))]));
    this.groupOf = (line) => destinations.get(work.moves.get(line.index)) ?? this.coreGroupOf(line);
    for (const line of word.lines) this.groupOf(line).lines.push(line);

    this.groups = [...groups.values()].filter((group) => group.core.length || group.lines.length || group.kept.name);
    this.#number();
    this.#describe();
  }

  wasMoved(line) {
    return this.work.moves.has(line.index);
  }

  /** 1 for a line placed by hand. Otherwise it holds only in the group that it was computed for, and is else null. */
  confidenceOf(line) {
    if (this.wasMoved(line)) return 1;
    const { groupOfLine, confidences, sizes } = this.work.start;
    const group = this.groupOf(line);
    group.startCounts ??= tally(group.core.map(({ index }) => groupOfLine[index]));
    const start = groupOfLine[line.index];
    return group.startCounts.get(start) === sizes.get(start) ? confidences[line.index] : null;
  }

  /** The cuts that each give one more group than the last, and the current one's place among them. */
  get cuts() {
    const { word, work } = this;
    const free = word.linesUnderNodes(word.lines.filter((line) => work.homes[line.index] === undefined));
    const dividesFreeLines = (cut) => word.merges[word.leaves - cut].slice(0, 2).every((node) => free[node]);
    const all = rangeOfCuts(word, Math.max(work.cut, word.given.length)).filter(
      (cut) => cut === 1 || dividesFreeLines(cut),
    );
    return { all, current: all.findLastIndex((cut) => cut <= work.cut) };
  }

  /** As at the start while the groups are those of the start; otherwise as the command would, the largest first. */
  #number() {
    const { startGroups } = this.work;
    this.hasStartOrder = this.groups.every((group) => startGroups.has(group.id) || !group.core.length);
    for (const group of this.groups) {
      const rank = this.hasStartOrder ? (startGroups.get(group.id)?.rank ?? startGroups.size) : -group.core.length;
      group.order = [rank, group.core.reduce((first, line) => Math.min(first, line.leaf), this.word.leaves)];
    }
    this.groups.sort(({ order: one }, { order: other }) => one[0] - other[0] || one[1] - other[1]);
    this.groups.forEach((group, index) => (group.number = index + 1));
  }

  #describe() {
    const { word, work } = this;
    const labels = new Set();
    for (const group of this.groups) {
      const { id, kept, core, lines, number } = group;
      const { collocates, kind, phrase } = word.describe(lines);
      const settled = core.length ? core : lines;
      const label =
        kept?.automatic?.label ?? ((word.branchOf(settled) ?? word.describe(settled)).label || `group ${number}`);
      group.automatic = { label, synset: kept?.automatic?.synset ?? word.proposedSynset(core) };
      const startLabel = this.hasStartOrder && core.length === work.start.sizes.get(work.startGroups.get(id)?.rank);
      const shown =
        (startLabel && work.startGroups.get(id).label) || (labels.has(label) ? `${label} (${number})` : label);
      group.label = kept?.name ?? work.namesOfNodes.get(id) ?? shown;
      labels.add(group.label);
      const synset = kept?.synset ?? group.automatic.synset;
      Object.assign(group, { collocates, kind, phrase, synset, gloss: word.glosses.get(synset) ?? "" });
      group.given = word.givenGroupOf(core);
    }
  }
}
