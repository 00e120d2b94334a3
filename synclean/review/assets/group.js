// The group page's commands.

const FIRST_LINES = 8;
const MORE_LINES = 100;
const MOST_GROUPS = 60;

const words = data.words.map((word) => new Word(word));
// `listed` has the lines on show, each with its group; `place` is the current one among them.
const view = { word: words[0], groups: [], listed: [], place: 0, lengths: new Map() };

function drawGroup(group, terms) {
  const { word, listed } = view;
  const lines = orderedLines(word, group, terms);
  const shown = lines.slice(0, view.lengths.get(group.node) ?? FIRST_LINES);
  const { moved } = word.edits;
  const rows = shown.map((line) => {
    const place = listed.push({ line, group }) - 1;
    return drawLine(line, line.place in moved, () => goTo(place));
  });
  const hidden = lines.length - shown.length;
  return el(
    "section",
    { class: "group", style: hueStyle(group.number - 1) },
    drawGroupHead(word, group, view.groups.length > 1),
    el("ul", {}, rows),
    hidden > 0 && el("button", { onclick: () => showMore(group) }, `Show more (${count(hidden)} left)`),
  );
}

/** Draw everything, and stay on `line` if it is still on show. */
function refresh(line = view.listed[view.place]?.line) {
  const { word } = view;
  const arranged = word.arrange();
  const terms = searchable(byId("search").value).split(/\s+/).filter(Boolean);
  const focusWasInside = byId("groups").contains(document.activeElement);
  Object.assign(view, { groups: arranged.groups, listed: [] });
  byId("groups").replaceChildren(...view.groups.map((group) => drawGroup(group, terms)), ...drawUnusedSynsets(word));
  if (focusWasInside) byId("groups").focus({ preventScroll: true });
  view.place = Math.max(0, view.listed.findIndex((entry) => entry.line === line));
  markLine(view.listed[view.place]?.line);

  byId("tree").replaceChildren(drawWordTree(word, arranged));
  const { cut } = word.edits;
  Object.assign(byId("cut"), { max: mostGroups(word), value: cut, disabled: word.leaves === 1 });
  const proposed = cut === word.given.length ? "" : ` (proposed: ${word.given.length})`;
  byId("cut-text").textContent = `Cut into ${counted(cut, "group")}${proposed}`;
  byId("word").value = words.indexOf(word);
  byId("move").disabled = byId("rename").disabled = !view.listed.length;
  byId("merge").disabled = !view.listed.length || view.groups.length < 2;
  byId("undo").disabled = !edits.canUndo;
}

const mostGroups = (word) => Math.min(word.leaves, Math.max(MOST_GROUPS, word.given.length));

function goTo(place) {
  view.place = Math.max(0, Math.min(place, view.listed.length - 1));
  markLine(view.listed[view.place]?.line)?.scrollIntoView({ block: "nearest" });
}

function showWord(word) {
  if (!word) return;
  Object.assign(view, { word, lengths: new Map() });
  refresh(null);
  byId("groups").scrollTop = 0;
}

function showMore(group) {
  view.lengths.set(group.node, (view.lengths.get(group.node) ?? FIRST_LINES) + MORE_LINES);
  refresh();
}

function recut(groups) {
  if (groups < 1 || groups > mostGroups(view.word) || groups === view.word.edits.cut) return;
  view.word.edit((changed) => (changed.cut = groups));
  say(`Cut into ${counted(groups, "group")}.`);
  refresh(null);
}

function rename(group) {
  askText([`Rename group ${group.number}`], "A name for this sense.", group.label, (name) => {
    view.word.edit((changed) => (changed.names[group.node] = name));
    say(`Group ${group.number} is now `, foreign(name), ".");
    refresh();
  });
  byId("question-field").firstChild.select();
}

function chooseGroup(title, other, extraOptions, chosen) {
  const options = view.groups
    .filter((group) => group !== other)
    .map((group) => el("option", { value: group.number }, `${group.number}  ${group.label}`))
    .concat(extraOptions);
  const field = el("select", { size: Math.max(2, Math.min(options.length, 10)) }, options);
  field.selectedIndex = 0;
  ask([title], "", field, (number) => chosen(view.groups[number - 1]));
}

function merge(group) {
  if (view.groups.length < 2) return;
  chooseGroup(`Merge group ${group.number} into`, group, [], (target) => {
    view.word.edit((changed) => {
      changed.merged[group.node] = target.node;
      delete changed.merged[target.node]; // one left from another cut could close a circle
    });
    say("Merged ", foreign(group.label), " into ", foreign(target.label), ".");
    refresh();
  });
}

/** Without a target, to a new group. */
function moveLine({ line, group }, target) {
  if (target === group) return;
  const next = (view.listed[view.place + 1] ?? view.listed[view.place]).line;
  view.word.edit((changed) => (changed.moved[line.place] = target?.node ?? -++changed.added));
  say(`Moved line ${line.id} to ${target ? `group ${target.number}` : "a new group"}.`);
  refresh(next);
  goTo(view.place);
}

function undo() {
  if (!edits.canUndo) return;
  const word = edits.undo();
  say("Undone.");
  if (word === view.word) refresh();
  else showWord(word);
}

function exportGroups() {
  const rows = groupRows(words);
  downloadTable("groups.csv", rows);
  say(`Exported ${counted(rows.length - 1, "line")} as groups.csv.`);
}

function start() {
  const onCurrent = (action) => () => view.listed.length && action(view.listed[view.place]);
  const newGroup = () => [el("option", { value: "new" }, "A new group")];
  const commands = {
    a: onCurrent(({ group }) => showMore(group)),
    n: () => showWord(words[words.indexOf(view.word) + 1]),
    p: () => showWord(words[words.indexOf(view.word) - 1]),
    "+": () => recut(view.word.edits.cut + 1),
    "=": () => recut(view.word.edits.cut + 1),
    "-": () => recut(view.word.edits.cut - 1),
  };
  for (let number = 1; number <= 9; number++) {
    commands[number] = onCurrent((entry) => view.groups[number - 1] && moveLine(entry, view.groups[number - 1]));
  }
  bindButtons(commands, {
    move: onCurrent((entry) => chooseGroup("Move the line to", entry.group, newGroup(), (to) => moveLine(entry, to))),
    rename: onCurrent(({ group }) => rename(group)),
    merge: onCurrent(({ group }) => merge(group)),
    undo,
    export: exportGroups,
  });
  bindKeys(commands, (steps) => goTo(view.place + steps), byId("groups"));

  words.forEach(({ word, lines }, place) => {
    const isolated = `\u2068${word}\u2069`; // an option cannot hold a <bdi>
    byId("word").append(el("option", { value: String(place) }, `${isolated} · ${counted(lines.length, "line")}`));
  });
  byId("word").addEventListener("input", () => showWord(words[byId("word").value]));
  byId("cut").addEventListener("input", () => recut(Number(byId("cut").value)));
  byId("search").addEventListener("input", () => refresh(null));

  const held = words.reduce((sum, word) => sum + word.lines.length, 0);
  const more = held < data.totalLines ? " (--page-items changes that)" : "";
  const ofWords = `${count(words.length)} of ${counted(data.totalWords, "word")}`;
  byId("holds").textContent = `Holds ${count(held)} of ${counted(data.totalLines, "line")}, ${ofWords}${more}`;
  if (!words.length) return byId("groups").append(el("p", { class: "empty" }, "There are no lines."));
  say("Keys 1 to 9 move the marked line to that group.");
  byId("groups").focus({ preventScroll: true });
  refresh(null);
}

start();
