// The group page's mark, selection and keys.

function goTo(line) {
  markLine(line);
  rowOf(line)?.scrollIntoView({ block: "nearest" });
}

function select(lines) {
  view.selected = new Set(lines);
  drawSelection();
}

function toggle(line) {
  if (!view.selected.delete(line)) view.selected.add(line);
  drawSelection();
}

/** Add the lines on show from the mark to this one. */
function selectUpTo(line) {
  const ends = [view.marked, line].map((end) => view.listed.indexOf(end));
  select([...view.selected, ...view.listed.slice(Math.min(...ends), Math.max(...ends) + 1)]);
}

function clickLine(line, event) {
  if (event.shiftKey) selectUpTo(line);
  else if (event.ctrlKey || event.metaKey || event.target.matches("input")) toggle(line);
  if (event.shiftKey) getSelection().removeAllRanges();
  byId("groups").focus({ preventScroll: true });
  goTo(line);
}

function step(steps, selects) {
  const line = view.listed[Math.max(0, Math.min(view.listed.indexOf(view.marked) + steps, view.listed.length - 1))];
  if (line && selects) selectUpTo(line);
  goTo(line);
}

/** Start at the top of another list of lines. */
function showFromTop(changes) {
  Object.assign(view, { marked: undefined, lengths: new Map() }, changes);
  refresh();
  byId("groups").scrollTop = 0;
}

const showWord = (word) => word && showFromTop({ word, selected: new Set() });

function showMore(group) {
  view.lengths.set(group.id, lengthOf(group) + MORE_LINES);
  refresh();
}

function bindControls() {
  const onMarkedGroup = (action) => () => view.marked && action(markedGroup());
  const onLines = (action) => () => (view.marked || view.selected.size) && action();
  const commands = {
    a: onMarkedGroup(showMore),
    b: onMarkedGroup(unmerge),
    n: () => showWord(words[words.indexOf(view.word) + 1]),
    p: () => showWord(words[words.indexOf(view.word) - 1]),
    x: () => view.marked && toggle(view.marked),
    l: () => {
      byId("order").value = isLeastSureFirst() ? "typical" : "unsure";
      showFromTop();
    },
    "=": () => recut(1),
  };
  for (let number = 1; number <= 9; number++) {
    commands[number] = onLines(
      () => arrange(view.word).groups[number - 1] && moveLines(arrange(view.word).groups[number - 1]),
    );
  }
  bindButtons(commands, {
    move: onLines(askWhereToMove),
    rename: onMarkedGroup(rename),
    synset: onMarkedGroup(pickSynset),
    merge: onMarkedGroup(merge),
    split: onMarkedGroup(split),
    fewer: () => recut(-1),
    more: () => recut(1),
    unselect: () => select([]),
    "select-found": () => view.found && select(view.found.lines),
    undo,
    import: () => byId("table-file").click(),
    entries: exportEntries,
    export: exportGroups,
  });
  let holdsShift = false;
  document.addEventListener("keydown", (event) => (holdsShift = event.shiftKey), { capture: true });
  bindKeys(commands, (steps) => step(steps, holdsShift && steps), byId("groups"));

  byId("reset").addEventListener("click", reset);
  byId("word").addEventListener("input", () => showWord(words[byId("word").value]));
  byId("cut").addEventListener("input", () => recut(byId("cut").value - arrange(view.word).groups.length));
  byId("order").addEventListener("input", () => showFromTop());
  byId("search").addEventListener("input", () => showFromTop());
  byId("table-file").addEventListener("change", async ({ target }) => {
    if (target.files.length) await importGroups(target.files[0]);
    target.value = ""; // or choosing the same file again would do nothing
  });
}

function start() {
  const held = words.reduce((sum, word) => sum + word.lines.length, 0);
  const more = held < data.totalLines ? " (--page-items changes that)" : "";
  const ofWords = `${count(words.length)} of ${counted(data.totalWords, "word")}`;
  byId("holds").textContent = `Holds ${count(held)} of ${counted(data.totalLines, "line")}, ${ofWords}${more}`;
  if (!words.length) return byId("groups").append(el("p", { class: "empty" }, "There are no lines."));

  words.forEach(({ word, lines }, place) => {
    const isolated = `\u2068${word}\u2069`; // an option cannot hold a <bdi>
    byId("word").append(el("option", { value: String(place) }, `${isolated} · ${counted(lines.length, "line")}`));
  });
  bindControls();
  takeOverOwnRecords();
  say("Keys 1 to 9 move the marked or ticked lines.");
  byId("groups").focus({ preventScroll: true });
  refresh();
}

start();
