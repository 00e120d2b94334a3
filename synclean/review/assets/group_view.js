// Drawing a word's groups and its dendrogram.

const FEWEST_TREE_ROWS = 12;
const SIDE_CHARACTERS = 130;

/** The group's lines that pass the search: the editor's own moves, then the typical ones, then the surest. */
function orderedLines(word, group, terms) {
  const { moved } = word.edits;
  const typical = new Map(group.given?.typical.map((place, rank) => [place, rank]));
  const rank = (line) => (line.place in moved ? -1 : (typical.get(line.place) ?? typical.size + 1 - line.confidence));
  const passes = (line) => {
    line.searchText ??= searchable(`${line.left} ${line.keyword} ${line.right}`);
    return terms.every((term) => line.searchText.includes(term));
  };
  return (terms.length ? group.lines.filter(passes) : [...group.lines]).sort((one, other) => rank(one) - rank(other));
}

function drawLine(line, wasMoved, onclick) {
  const dir = directionOf(line.left + line.keyword + line.right);
  return el(
    "li",
    { id: `line-${line.place}`, class: wasMoved ? "line moved" : "line", lang: data.lang, dir, onclick },
    el("span", { class: "before" }, el("span", {}, line.left.slice(-SIDE_CHARACTERS))),
    el("span", { class: "after" }, el("mark", {}, line.keyword), line.right.slice(0, SIDE_CHARACTERS)),
  );
}

/** Mark the current line, and show the whole of it if it was cut off. */
function markLine(line) {
  document.querySelector(".line[aria-current]")?.removeAttribute("aria-current");
  document.querySelector(".line .whole")?.remove();
  const row = line && byId(`line-${line.place}`);
  if (!row) return null;
  row.setAttribute("aria-current", "true");
  const [before, after] = row.children;
  if (before.firstChild.offsetWidth > before.clientWidth || after.scrollWidth > after.clientWidth) {
    row.append(el("p", { class: "whole" }, `${line.left} `, el("b", {}, line.keyword), ` ${line.right}`));
  }
  return row;
}

function drawGroupHead(word, group, canMerge) {
  const { given, lines, collocates } = group;
  const share = Math.round((100 * lines.length) / word.lines.length);
  return el(
    "div",
    { class: "group-head" },
    el(
      "div",
      { class: "group-name" },
      el("span", { class: "number" }, String(group.number)),
      el("h2", {}, foreign(group.label)),
      el("span", { class: "faint" }, `${counted(lines.length, "line")} · ${share}%`),
      el("button", { onclick: () => rename(group) }, "Rename"),
      canMerge && el("button", { onclick: () => merge(group) }, "Merge"),
    ),
    collocates.length > 0 && el("p", { class: "faint" }, "Goes with ", foreign(collocates.join(", "))),
    given?.synset && el("p", {}, el("code", {}, given.synset), " ", el("bdi", {}, given.gloss)),
    given?.missingSense && el("p", { class: "missing" }, "No synset matches: the wordnet may lack this sense."),
  );
}

function drawUnusedSynsets(word) {
  const entries = word.unused.map(([id, gloss]) => el("p", {}, el("code", {}, id), " ", el("bdi", {}, gloss)));
  const heading = el("h3", {}, "Synsets that no line matches");
  return entries.length ? [el("section", { class: "group group-head" }, heading, entries)] : [];
}

function drawWordTree(word, { tops, groupOf }) {
  const { cut } = word.edits;
  return drawTree({
    merges: word.merges,
    rows: Math.max(FEWEST_TREE_ROWS, cut + 4),
    cut: cutHeight(word.merges, cut),
    hue: (node) => (tops[node] === undefined ? undefined : groupOf(node).number - 1),
    label: (node) => [
      el("b", {}, `${groupOf(node).number} `),
      foreign(groupOf(node).label),
      el("span", { class: "faint" }, ` (${count(word.sizes[node])})`),
    ],
    caption: "The top of the dendrogram, with each branch's group and number of lines. The dashed line is the cut.",
  });
}
