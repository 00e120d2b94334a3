// Work that a page of synclean 0.1 saved: for each word one record { cut, names, merged, moved, added }, in which a
// group is a node of the dendrogram, or a negative number if the editor added it. The record itself is never changed.

const seenKey = (name, word) => `seen\t${name}\t${word.word}`;

/** The records for this word, of any page, that fit its lines and tree and have been neither taken nor declined. */
function earlierRecords(word) {
  // A table that was taken up has brought the earlier work with it.
  if (data.isResumed || editsOf(word).some(([, edit]) => edit.type === "takeUp")) return [];
  const places = new Set(word.lines.map((line) => String(line.place)));
  return earlierPages.flatMap(([name, records]) => {
    const record = records.get(word.word);
    if (!record?.moved || saved.get(seenKey(name, word)) === JSON.stringify(record)) return [];
    const { cut, names, merged, moved } = record;
    const nodes = [Object.keys(names), Object.entries(merged), Object.values(moved)].flat(2);
    const fits = cut <= word.leaves && nodes.every((node) => node < 2 * word.leaves - 1);
    return fits && Object.keys(moved).every((place) => places.has(place)) ? [{ name, record }] : [];
  });
}

const earlierPages = rememberedNames()
  .filter((name) => name.startsWith("synclean:1:") && Array.isArray(recall(name)))
  .map((name) => [name, new Map(recall(name))]);

const markedAsSeen = (word, { name, record }) => [seenKey(name, word), JSON.stringify(record)];

/** The pairs that save a record as edits, which give the groups that the 0.1 page showed. */
function takenOver(word, earlier) {
  const { cut, names, merged, moved, added } = earlier.record;
  const idOf = (node) => (node < 0 ? `added${node}` : Number(node));
  const tops = topsAtCut(word.merges, cut);
  const isGroup = (node) => (node < 0 ? -node <= added : tops[node] === Number(node));
  const merges = Object.entries(merged).filter((pair) => pair.every(isGroup));
  const named = Object.entries(names).filter(([node]) => isGroup(node) && !merges.some(([source]) => source === node));
  const moves = collect(
    word.lines.filter((line) => line.place in moved),
    (line) => moved[line.place],
  );
  const merge = ([node, into]) => {
    const lines = into < 0 ? [] : word.linesUnder(into);
    const [label, synset] = [word.describe(lines).label || undefined, word.proposedSynset(lines)];
    return { type: "merge", group: idOf(node), into: idOf(into), label, synset };
  };
  const edits = [
    { type: "recut", cut },
    { type: "nameNodes", names: Object.entries(names).map(([node, name]) => [idOf(node), name]) },
    ...named.map(([node, name]) => ({ type: "rename", group: idOf(node), name })),
    ...merges.map(merge),
    ...[...moves].map(([node, lines]) => ({ type: "move", lines: lines.map((line) => line.index), to: idOf(node) })),
  ];
  return [...appended(word, ...edits), markedAsSeen(word, earlier)];
}

/** A record of this very grouping is sure to fit. Any other is only offered, since its page may have had another tree. */
function takeOverOwnRecords() {
  const name = `synclean:1:${data.work}`;
  const records = new Map(earlierPages.find((page) => page[0] === name)?.[1]);
  const pairs = words
    .filter((word) => records.has(word.word) && !editsOf(word).length)
    .flatMap((word) =>
      earlierRecords(word).flatMap((earlier) => (earlier.name === name ? takenOver(word, earlier) : [])),
    );
  if (pairs.length) saved.set(pairs);
}
