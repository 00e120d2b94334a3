// One literal, with all that it takes to decide on it.

const VERDICT_TONES = { suspect: "wrong", fits: "right", unknown: "skipped" };

const button = (attributes, onclick, ...label) => el("button", { ...attributes, onclick }, label);
const withKey = (key) => [" ", el("kbd", {}, key)];

function describeItem(item) {
  const senses = data.isSample ? 0 : wordnet.senses(item.literal).length;
  return [
    el(
      "div",
      { class: "title" },
      el("h2", {}, foreign(item.literal)),
      el("span", { class: "faint" }, POS_NAMES[item.synset.pos]),
      verdictBadge(item),
      formBadge(item),
      senses > 1 &&
        button({ id: "senses" }, () => showSenses(item.literal), `All its ${count(senses)} senses`, withKey("V")),
      decisionBadge(item),
    ),
    el("p", { class: "reason" }, mixed(item.reason || (item.verdict ? "" : "The synset does not have this word."))),
    sidesCard(item),
    suggestionCard(item),
    el("div", { class: "side-by-side" }, ownCard(item), betterCard(item)),
    el("div", { class: "side-by-side" }, corpusCard(item), item.tree && treeCard(item.tree, item)),
  ].filter(Boolean);
}

function verdictBadge(item) {
  if (data.isSample || !item.verdict) return null;
  const verdict = item.score === null ? item.verdict : `${item.verdict} ${scoreText(item)}`;
  return el("span", { class: `badge ${VERDICT_TONES[item.verdict]}`, title: "The score, from 0 to 1" }, verdict);
}

const formBadge = (item) =>
  item.form && el("span", { class: "badge corrected" }, groupName("form", item.form).toLowerCase());

function decisionWords(decision) {
  const { move_to, replace_with } = decision;
  if (move_to) return [`moved to ${move_to}`, replace_with && [" as ", foreign(replace_with)]];
  return replace_with ? ["corrected to ", foreign(replace_with)] : [outcomeName(decision)];
}

function decisionBadge(item) {
  const [outcome, decision] = [outcomeOf(item.key), decisions.of(item.key)];
  if (outcome === "open") return null;
  return el("span", { class: `badge decision ${outcome}` }, decision ? decisionWords(decision) : "in conflict");
}

/** Who decided what and why: every side of a conflict, or the one decision if there is more to it than its badge. */
function sidesCard(item) {
  const sides = decisions.sides(item.key);
  const isConflict = sides.length > 1;
  if (!isConflict && !sides.some((side) => side.note || side.from || side.move_to)) return null;
  const describe = (side) => {
    const [author, target] = [decisions.authorOf(side), side.move_to && wordnet.synset(side.move_to)];
    return el(
      "li",
      {},
      el(
        "div",
        {},
        el("strong", { class: outcomeName(side) }, decisionWords(side)),
        author ? [" by ", el("bdi", {}, author)] : !side.from && " by you",
        side.from && el("span", { class: "faint" }, " from ", el("bdi", {}, side.from)),
        target && el("p", { class: "faint" }, meaningOf(target)),
        side.note && el("p", { class: "remark", dir: "auto" }, side.note),
      ),
      isConflict && button({}, () => keepSide(item, side), "Keep this"),
    );
  };
  const heading = isConflict && el("h3", {}, "These decisions disagree. Keep one, or decide anew");
  return el(
    "section",
    { class: `card sides${isConflict ? " conflict" : ""}` },
    heading,
    el("ul", {}, sides.map(describe)),
  );
}

function suggestionCard(item) {
  if (!hasSuggestion(item)) return null;
  const word = () => el("strong", {}, foreign(item.suggestion));
  const accept = (label) =>
    button({ id: "accept", class: "primary" }, () => acceptSuggestion(item), label, withKey("A"));
  if (item.form) {
    const isTwin = wordnet.membersSpelt(item.synset, item.suggestion).some(({ literal }) => literal !== item.literal);
    const text = el(
      "p",
      {},
      "Suggested spelling: ",
      word(),
      isTwin && ". The synset has that already, so this one goes.",
    );
    return el("section", { class: "card suggestion" }, text, accept("Accept"));
  }
  const canAdd = !holds(item.synset, item.suggestion);
  return el(
    "section",
    { class: "card suggestion" },
    el("p", {}, "A better word for this synset: ", word()),
    accept("Put it in this one's place"),
    canAdd && button({ id: "add-suggestion" }, () => add(item, item.suggestion), "Only add it"),
  );
}

/** A synset in one line: the source's words and the gloss. */
function meaningOf({ sourceWords, gloss }) {
  const words = sourceWords.join(", ");
  return [words && el("b", {}, el("bdi", {}, words)), words && gloss && ": ", el("bdi", {}, gloss)];
}

function synsetBody(synset, item) {
  if (!synset) return el("p", { class: "faint" }, "The wordnet has no literal in this synset yet.");
  const keys = [...new Set(synset.members.map(({ id, literal }) => pairKey(id, literal))), ...additionsTo(synset)];
  const canAdd = synset === item.synset && !data.isSample;
  return [
    el("p", { class: "source" }, mixed(synset.sourceWords.join(", "))),
    el("p", { class: "gloss", dir: directionOf(synset.gloss) }, synset.gloss),
    el(
      "ul",
      { class: "fellows" },
      keys.map((key) => el("li", {}, fellow(wordnet.item(key), item))),
    ),
    canAdd && button({ id: "add" }, () => askForWord(item), "Add a word", withKey("+")),
  ];
}

function ownCard(item) {
  const heading = el("h3", {}, item.verdict ? "Now in " : "Synset ", el("code", {}, item.id));
  const isKnown = item.verdict || wordnet.synset(item.id);
  return el("section", { class: "card" }, heading, synsetBody(isKnown && item.synset, item));
}

function betterCard(item) {
  if (!item.betterId) return null;
  const canMove = Boolean(offeredMove(item));
  return el(
    "section",
    { class: "card better" },
    el("h3", {}, canMove ? "Better synset " : "It is already in ", el("code", {}, item.betterId)),
    synsetBody(wordnet.synset(item.betterId), item),
    canMove && button({ id: "move-elsewhere" }, () => lookUpTarget(item), "Move to another synset…", withKey("⇧M")),
  );
}

/** A literal of a synset, which leads to its own item. */
function fellow(other, item) {
  const standing = outcomeOf(other.key) === "open" ? other.verdict : outcomeOf(other.key);
  const attributes = { class: `${standing}${other === item ? " current" : ""}`, title: !data.isSample && standing };
  if (other === item || data.isSample) return el("span", attributes, foreign(other.literal));
  return button(attributes, () => openItem(other), foreign(other.literal));
}

function corpusCard(item) {
  if (item.occurrences === null || (item.occurrences && !item.lines.length)) return null;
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
