// Drawing a word's groups and its dendrogram.

const FIRST_LINES = 8;
const MORE_LINES = 100;
const FEWEST_TREE_ROWS = 12;
const SIDE_CHARACTERS = 130;
const KINDS = { idiom: "Idiom", name: "Name" };

// `listed` has the lines on show, `marked` is the one that the keys act on, and `lengths` how many each group shows.
const view = { word: words[0], listed: [], marked: undefined, selected: new Set(), lengths: new Map(), found: null };

const rowOf = (line) => line && byId(`line-${line.place}`);
const isLeastSureFirst = () => byId("order").value === "unsure";
const lengthOf = (group) => view.lengths.get(group.id) ?? (view.found ? MORE_LINES : FIRST_LINES);

/** Draw everything. The mark stays on its line, wherever that now is. */
function refresh() {
  if (!view.word) return;
  const arrangement = arrange(view.word);
  const focusWasInside = byId("groups").contains(document.activeElement);
  view.found = searchLines(view.word, byId("search").value);
  view.listed = [];
  byId("groups").replaceChildren(
    ...earlierRecords(view.word).map(drawEarlierWork),
    ...arrangement.groups.map((group) => drawGroup(arrangement, group)),
    ...drawUnusedSynsets(arrangement),
  );
  if (focusWasInside) byId("groups").focus({ preventScroll: true });
  if (view.found) showHiddenHits();
  markLine(view.listed.includes(view.marked) ? view.marked : view.listed[0]);
  byId("tree").replaceChildren(drawWordTree(arrangement));
  drawControls(arrangement);
}

function drawControls({ word, groups, cuts }) {
  const fewest = groups.length - cuts.current;
  const most = fewest + cuts.all.length - 1;
  Object.assign(byId("cut"), { min: fewest, max: most, value: groups.length, disabled: fewest === most });
  const proposed = groups.length === word.given.length ? "" : ` (proposed: ${word.given.length})`;
  byId("cut-text").textContent = counted(groups.length, "group") + proposed;
  byId("word").value = words.indexOf(word);
  byId("found").hidden = !view.found;
  if (view.found) {
    const apart = view.found.patterns.length > 1 && view.found.lines.size ? ", with the words apart" : "";
    byId("found-text").textContent = `${count(view.found.lines.size)} of ${counted(word.lines.length, "line")}${apart}`;
    byId("select-found").disabled = !view.found.lines.size;
  }
  for (const id of ["rename", "synset", "split"]) byId(id).disabled = !view.marked;
  byId("merge").disabled = !view.marked || groups.length < 2;
  byId("undo").disabled = !saved.canUndo;
  drawSelection();
}

function drawSelection() {
  const { size } = view.selected;
  for (const line of view.listed) rowOf(line).querySelector("input").checked = view.selected.has(line);
  byId("move-text").textContent = size ? `Move ${counted(size, "line")}` : "Move";
  byId("move").disabled = !size && !view.marked;
  byId("unselect").hidden = !size;
}

/** The lines that pass the search: the editor's own moves, the typical ones and the surest, or else the least sure. */
function orderedLines(arrangement, group) {
  const typical = new Map(group.given?.typical.map((place, rank) => [place, rank]));
  const rank = (line) => {
    const sureness = arrangement.confidenceOf(line) ?? line.confidence;
    if (isLeastSureFirst()) return arrangement.wasMoved(line) ? 2 : sureness;
    return arrangement.wasMoved(line) ? -1 : (typical.get(line.place) ?? typical.size + 1 - sureness);
  };
  const passing = group.lines.filter((line) => !view.found || view.found.lines.has(line));
  return passing
    .map((line) => [rank(line), line])
    .sort(([one], [other]) => one - other)
    .map(([, line]) => line);
}

function drawGroup(arrangement, group) {
  const lines = orderedLines(arrangement, group);
  // What a digit would move stays on show, short of a great many ticked lines.
  const isHeld = (line) => line === view.marked || (view.selected.size <= MORE_LINES && view.selected.has(line));
  const shown = lines.filter((line, place) => place < lengthOf(group) || isHeld(line));
  const hidden = lines.length - shown.length;
  view.listed = view.listed.concat(shown);
  return el(
    "section",
    { class: "group", style: hueStyle(group.number - 1) },
    drawGroupHead(arrangement, group, lines.length),
    el(
      "ul",
      {},
      shown.map((line) => drawLine(arrangement, line)),
    ),
    hidden > 0 &&
      el("button", { onclick: () => showMore(group), "data-repeats": "yes" }, `Show more (${count(hidden)} left)`),
  );
}

function drawGroupHead({ word, groups }, group, found) {
  const { kept, lines, collocates, synset } = group;
  const share = Math.round((100 * lines.length) / word.lines.length);
  const button = (text, action) => el("button", { onclick: () => action(group) }, text);
  return el(
    "div",
    { class: "group-head" },
    el(
      "div",
      { class: "group-name" },
      el("span", { class: "number" }, String(group.number)),
      el("h2", {}, foreign(group.label)),
      el(
        "span",
        { class: "size faint" },
        `${counted(lines.length, "line")} · ${share}%`,
        view.found && ` · ${count(found)} found`,
      ),
      kept && el("span", { class: "tag", title: "Shaped by hand, so a recut leaves it as it is" }, "kept"),
      el(
        "span",
        { class: "group-actions" },
        button("Rename", rename),
        button("Synset", pickSynset),
        groups.length > 1 && button("Merge", merge),
        kept?.merges.length > 0 && button("Unmerge", unmerge),
        button("Split", split),
      ),
    ),
    group.kind && el("p", {}, el("span", { class: "tag" }, KINDS[group.kind]), " ", foreign(group.phrase)),
    collocates.length > 0 && el("p", { class: "faint" }, "Goes with ", foreign(collocates.join(", "))),
    synset && el("p", {}, drawSynset(word, synset)),
    !synset &&
      group.given?.missingSense &&
      el("p", { class: "missing" }, "No synset matches: the wordnet may lack this sense."),
  );
}

function drawSynset(word, id) {
  const literals = word.synsets.find((synset) => synset.id === id)?.literals.join(", ");
  return [
    el("code", {}, id),
    " ",
    literals && [el("b", {}, el("bdi", {}, literals)), " "],
    el("bdi", {}, word.glosses.get(id)),
  ];
}

function drawLine(arrangement, line) {
  const { left, keyword, right, hidesHit } = highlighted(line, view.found?.patterns, SIDE_CHARACTERS);
  const classes = ["line", arrangement.wasMoved(line) && "moved", hidesHit && "opened"].filter(Boolean).join(" ");
  const confidence = isLeastSureFirst() && arrangement.confidenceOf(line)?.toFixed(2);
  return el(
    "li",
    {
      id: `line-${line.place}`,
      class: classes,
      lang: data.lang,
      dir: directionOf(wholeText(line)),
      onclick: (event) => clickLine(line, event),
    },
    el("input", { type: "checkbox", tabindex: "-1", "aria-label": `Select line ${line.id}` }),
    el("span", { class: "before" }, el("span", {}, left)),
    // Only a real space keeps Arabic letters from joining; a margin does not.
    el("span", { class: "after" }, el("mark", {}, keyword), line.spaceAfter, right),
    confidence && el("small", { class: "faint", title: "Confidence" }, confidence),
  );
}

function drawWholeLine(line) {
  const { left, keyword, right } = highlighted(line, view.found?.patterns);
  return el("p", { class: "whole" }, left, line.spaceBefore, el("b", {}, keyword), line.spaceAfter, right);
}

/** Open the lines whose hits are cut off. All are measured before any is changed, which would lay the page out again. */
function showHiddenHits() {
  const isCutOff = (hit) => {
    const [inner, outer] = [hit, hit.closest(".before, .after")].map((node) => node.getBoundingClientRect());
    const fading = hit.closest("mark") ? -1 : 24;
    const startsSide = Boolean(hit.closest(".before")) === (hit.closest(".line").dir === "ltr");
    return startsSide ? inner.left < outer.left + fading : inner.right > outer.right - fading;
  };
  const hidesHit = (row) => row.matches(".opened") || [...row.querySelectorAll(".hit")].some(isCutOff);
  for (const line of view.listed.filter((line) => hidesHit(rowOf(line)))) {
    rowOf(line).classList.add("opened");
    rowOf(line).append(drawWholeLine(line));
  }
}

/** Mark a line, and show its file, and the whole of it if it was cut off. */
function markLine(line) {
  document.querySelector(".line[aria-current]")?.removeAttribute("aria-current");
  for (const extra of document.querySelectorAll(".line:not(.opened) .whole, .line .file")) extra.remove();
  view.marked = line;
  const row = rowOf(line);
  if (!row) return;
  row.setAttribute("aria-current", "true");
  const [before, after] = row.querySelectorAll(".before, .after");
  const overflows = before.firstChild.offsetWidth > before.clientWidth || after.scrollWidth > after.clientWidth;
  const isLong = Math.max(line.left.length, line.right.length) > SIDE_CHARACTERS;
  if ((overflows || isLong) && !row.matches(".opened")) row.append(drawWholeLine(line));
  if (line.file) row.append(el("p", { class: "file", dir: "ltr", lang: "en" }, "From ", el("bdi", {}, line.file)));
}

function drawUnusedSynsets({ word, groups }) {
  const unused = word.unused.filter(([id]) => !groups.some((group) => group.synset === id));
  const entries = unused.map(([id]) => el("p", {}, drawSynset(word, id)));
  const heading = el("h3", {}, "Synsets that no line matches");
  return entries.length ? [el("section", { class: "group group-head" }, heading, entries)] : [];
}

function drawEarlierWork(earlier) {
  const { names, moved } = earlier.record;
  const done = [
    ...Object.values(names).map((name) => `“${name}”`),
    `${counted(Object.keys(moved).length, "line")} moved`,
  ];
  const answer = (text, pairs) => el("button", { onclick: () => change(pairs()) }, text);
  return el(
    "section",
    { class: "group group-head earlier" },
    el("p", {}, "A page of synclean 0.1 saved work on this word in this browser: ", mixed(done.join(", ")), "."),
    el(
      "p",
      { class: "faint" },
      "It fits if that page had these lines and this dendrogram. If not, undo; export from that page, and import here.",
    ),
    el(
      "p",
      {},
      answer("Take it over", () => takenOver(view.word, earlier)),
      " ",
      answer("Leave it", () => [markedAsSeen(view.word, earlier)]),
    ),
  );
}

/** Each branch with the groups that its lines are in now, so that moves and merges show. */
function drawWordTree({ word, work, tops, groups, groupOf }) {
  const held = (node) => [...tally(word.linesUnder(node).map(groupOf))].sort(([, one], [, other]) => other - one);
  return drawTree({
    merges: word.merges,
    rows: Math.max(FEWEST_TREE_ROWS, work.cut + 4, Math.min(groups.length, data.mostGroups)),
    groups: work.cut,
    cut: cutHeight(word.merges, work.cut),
    hue: (node) => (tops[node] === undefined ? undefined : held(node)[0]?.[0].number - 1),
    label: (node) => {
      const shares = held(node).map(([group, lines]) => {
        const title = `${counted(lines, "line")} in group ${group.number}`;
        return el(
          "span",
          { class: "share", style: hueStyle(group.number - 1), title },
          el("b", {}, String(group.number)),
          count(lines),
        );
      });
      return [shares, foreign(held(node)[0]?.[0].label)];
    },
    caption:
      "The top of the dendrogram, with how many lines of each branch are now in which group. The dashed line is the cut.",
  });
}
