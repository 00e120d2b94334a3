// One literal, with all that it takes to decide on it.

const VERDICT_TONES = { suspect: "wrong", fits: "right", unknown: "skipped" };
const itemsByKey = new Map(data.items.map((item) => [item.key, item]));

function describeItem(item) {
  const synset = data.synsets[item.synset];
  const verdict = item.score === null ? item.verdict : `${item.verdict} ${scoreText(item)}`;
  return [
    el(
      "div",
      { class: "title" },
      el("h2", {}, foreign(item.literal)),
      el("span", { class: "faint" }, POS_NAMES[item.pos]),
      el("span", { class: `badge ${VERDICT_TONES[item.verdict]}`, title: "The score, from 0 to 1" }, verdict),
      decisionBadge(item),
    ),
    el("p", { class: "reason" }, mixed(item.reason)),
    el(
      "div",
      { class: "side-by-side" },
      synsetCard("Now in", item.id, synset, item),
      item.betterId && synsetCard("Better synset", item.betterId, data.synsets[item.better], item),
    ),
    el("div", { class: "side-by-side" }, corpusCard(item), synset.tree && treeCard(synset.tree, item)),
  ];
}

function outcomeWords(item) {
  const [, moveTo, replaceWith] = decisions.get(item.key);
  if (!moveTo && !replaceWith) return [outcomeOf(item.key)];
  return [moveTo ? `moved to ${moveTo}` : "corrected", replaceWith && (moveTo ? " as " : " to "), foreign(replaceWith)];
}

function decisionBadge(item) {
  return decisions.get(item.key) && el("span", { class: `badge decision ${outcomeOf(item.key)}` }, outcomeWords(item));
}

function synsetCard(title, id, synset, item) {
  const isOwn = synset === data.synsets[item.synset];
  const heading = el("h3", {}, `${title} `, el("code", {}, id));
  const body = synset
    ? [
        el("p", { class: "source" }, mixed(synset.sourceWords.join(", "))),
        el("p", { class: "gloss", dir: directionOf(synset.gloss) }, synset.gloss),
        el("ul", { class: "fellows" }, synset.literals.map((entry) => el("li", {}, fellow(entry, item)))),
      ]
    : el("p", { class: "faint" }, "The wordnet has no literal in this synset yet.");
  const hasIt = !isOwn && synset?.literals.some(([literal]) => literal === item.literal);
  const note = hasIt && el("p", { class: "note" }, "It has this word already, so Move and Wrong do the same.");
  return el("section", { class: isOwn ? "card" : "card better" }, heading, body, note);
}

/** A literal of the synset; a button if it is in the queue too. */
function fellow([literal, id, verdict], item) {
  const key = pairKey(id, literal);
  const other = itemsByKey.get(key);
  const standing = outcomeOf(key) === "open" ? verdict : outcomeOf(key);
  const attributes = { class: `${standing}${other === item ? " current" : ""}`, title: standing };
  if (!other || other === item) return el("span", attributes, foreign(literal));
  return el("button", { ...attributes, onclick: () => jumpTo(other) }, foreign(literal));
}

function corpusCard(item) {
  if (item.occurrences === null) return null;
  const lines = item.lines.map(([left, keyword, right]) =>
    el("li", { lang: data.lang, dir: directionOf(left + keyword + right) }, left, el("mark", {}, keyword), right),
  );
  return el(
    "section",
    { class: "card wide" },
    el("h3", {}, "In the corpus ", item.occurrences > 0 && el("span", {}, counted(item.occurrences, "time"))),
    item.occurrences ? el("ul", { class: "lines" }, lines) : el("p", { class: "faint" }, "It does not occur."),
  );
}

function treeCard({ leaves, merges, cut, groups }, item) {
  const tops = topsAtCut(merges, groups);
  const clusters = [...new Set(tops)];
  const figure = drawTree({
    merges,
    rows: leaves.length,
    cut,
    hue: (node) => (tops[node] === undefined ? undefined : clusters.indexOf(tops[node])),
    label: (leaf) =>
      leaves[leaf].map((literal, place) => [
        place > 0 && " = ",
        el("span", { class: literal === item.literal && "current" }, foreign(literal)),
      ]),
    caption: `Words used alike join first. The cut, at ${cut.toFixed(2)}, leaves ${counted(groups, "cluster")}.`,
  });
  return el("section", { class: "card" }, el("h3", {}, "Dendrogram"), figure);
}
