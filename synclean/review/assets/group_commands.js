// What the editor can do to a word's lines and groups.

const markedGroup = () => arrange(view.word).groupOf(view.marked);

/** Save these pairs as one step to undo, and show the result with `next` marked. */
function change(pairs, next = view.marked) {
  saved.update(pairs, { word: view.word, marked: view.marked, selected: new Set(view.selected), next });
  view.marked = next;
  refresh();
}

const edit = (details, next) => change(appended(view.word, details), next);

function undo() {
  if (!saved.canUndo) return;
  const { word, marked, selected, next } = saved.undo();
  // A move sends the mark on. Unless the editor has gone elsewhere since, undoing it brings the mark back too.
  if (word !== view.word || view.marked === next) Object.assign(view, { word, marked, selected });
  say(saved.keptByUndo ? "Undone, apart from what another tab has changed since." : "Undone.");
  refresh();
  goTo(view.marked);
}

/** `steps` more groups, or fewer. */
function recut(steps) {
  const { cuts, groups } = arrange(view.word);
  const cut = cuts.all[cuts.current + steps];
  const kept = groups.filter((group) => group.kept).length;
  const onKept = kept ? ` A recut leaves your ${counted(kept, "kept group")} alone.` : "";
  if (!cut)
    return say(
      steps > 0
        ? `The cut gives no more groups.${onKept} Split divides one group.`
        : `The cut gives no fewer groups.${onKept}`,
    );
  edit({ type: "recut", cut });
  say(`Cut into ${counted(arrange(view.word).groups.length, "group")}.${onKept}`);
  // On a phone the slider is above the lines, and should stay under the finger.
  if (getComputedStyle(byId("groups")).overflowY === "auto") goTo(view.marked);
}

/** The selected lines, or else the marked one. Without a target, to a new group. */
function moveLines(target) {
  const lines = view.selected.size ? new Set(view.selected) : new Set([view.marked]);
  const following = view.listed.slice(view.listed.indexOf(view.marked));
  const next = following.find((line) => !lines.has(line)) ?? view.marked;
  const stays = [...lines].every((line) => arrange(view.word).groupOf(line) === target);
  edit({ type: "move", lines: [...lines].map((line) => line.index), to: target?.id ?? uniqueName() }, next);
  select([]);
  const what = lines.size > 1 ? counted(lines.size, "line") : `line ${[...lines][0].id}`;
  say(
    stays
      ? `Confirmed ${what} in group ${target.number}.`
      : `Moved ${what} to ${target ? `group ${target.number}` : "a new group"}.`,
  );
  goTo(view.marked);
}

function chooseGroup(title, other, extraOptions, chosen) {
  const { groups } = arrange(view.word);
  const options = groups
    .filter((group) => group !== other)
    .map((group) => el("option", { value: group.number }, `${group.number}  \u2068${group.label}\u2069`));
  choose(title, "", [...options, ...extraOptions], (number) => chosen(groups[number - 1]));
}

function choose(title, hint, options, chosen) {
  const field = el("select", { size: Math.max(2, Math.min(options.length, 10)) }, options);
  field.selectedIndex = 0;
  ask([title], hint, field, chosen);
}

function askWhereToMove() {
  const { size } = view.selected;
  const newGroup = el("option", { value: "new" }, "A new group");
  chooseGroup(
    size ? `Move ${counted(size, "line")} to` : "Move the line to",
    !size && markedGroup(),
    [newGroup],
    moveLines,
  );
}

function rename(group) {
  askText([`Rename group ${group.number}`], "A name for this sense.", group.label, (name) => {
    edit({ type: "rename", group: group.id, name });
    say(`Group ${group.number} is now `, foreign(name), ".");
  });
  byId("question-field").firstChild.select();
}

function pickSynset(group) {
  const { word } = view;
  const { groups } = arrange(word);
  const option = (value, ...text) => {
    const radio = Object.assign(el("input", { type: "radio", name: "synset" }), {
      value,
      checked: value === group.synset,
    });
    return el("label", {}, radio, el("span", {}, text));
  };
  const ids = new Set([...word.synsets.map(({ id }) => id), ...word.glosses.keys(), group.synset].filter(Boolean));
  const options = [...ids].map((id) => {
    const holder = groups.find((other) => other !== group && other.synset === id);
    return option(
      id,
      drawSynset(word, id),
      holder && el("span", { class: "faint" }, ` (group ${holder.number} has it)`),
    );
  });
  const typed = el("input", {
    type: "text",
    placeholder: "Or type another synset's id",
    "aria-label": "Another synset's id",
  });
  const field = el("fieldset", { class: "synsets" }, el("div", {}, options, option("", "No synset")), typed);
  Object.defineProperty(field, "value", { get: () => typed.value.trim() || field.querySelector(":checked").value });
  ask(
    [`The synset of group ${group.number}, `, foreign(group.label)],
    ids.size ? "" : "No synset of this word is known.",
    field,
    (synset) => {
      edit({ type: "link", group: group.id, synset });
      say(`Group ${group.number} now has ${synset ? `the synset ${synset}` : "no synset"}.`);
    },
  );
  (ids.size ? field.querySelector(":checked") : typed).focus();
}

function merge(group) {
  if (arrange(view.word).groups.length < 2) return;
  chooseGroup(`Merge group ${group.number} into`, group, [], (target) => {
    const synset = target.automatic.synset || group.automatic.synset;
    edit({ type: "merge", group: group.id, into: target.id, label: target.automatic.label, synset });
    say("Merged ", foreign(group.label), " into ", foreign(target.label), ".");
    goTo(view.marked);
  });
}

/** Take back the last merge into this group, however long ago. */
function unmerge(group) {
  const key = group.kept?.merges.at(-1);
  if (!key) return say(`Nothing was merged into group ${group.number} here. Split divides it.`);
  change([[key, undefined]]);
  say("Unmerged ", foreign(group.label), ".");
  goTo(view.marked);
}

function split(group) {
  const node = view.word.partToSplitOff(group.lines);
  if (node === undefined)
    return say(`The dendrogram does not divide group ${group.number}. Move lines to a new group instead.`);
  const part = uniqueName();
  edit({ type: "split", group: group.id, node, part, synset: group.automatic.synset });
  const { lines, number } = arrange(view.word).groups.find(({ id }) => id === part);
  say(`Split ${counted(lines.length, "line")} off `, foreign(group.label), `, as group ${number}.`);
  goTo(view.marked);
}

function reset() {
  const options = [el("option", { value: "one" }, `\u2068${view.word.word}\u2069`)];
  if (words.length > 1) options.push(el("option", { value: "all" }, `All ${counted(words.length, "word")}`));
  choose(
    "Go back to the groups that the page came with",
    "Undo brings your work back until you leave the page.",
    options,
    (which) => {
      const edits = (which === "all" ? words : [view.word]).flatMap(editsOf);
      if (edits.length) change(edits.map(([key]) => [key, undefined]));
      say(edits.length ? "Reset." : "There was nothing to reset.");
    },
  );
}

function exportGroups() {
  const rows = groupRows();
  downloadTable("groups.csv", rows);
  say(`Exported ${counted(rows.length - 1, "line")} as groups.csv.`);
}

function exportEntries() {
  const options = [el("option", { value: "xml" }, "TEI Lex-0"), el("option", { value: "json" }, "JSON")];
  choose(
    "Export draft entries as",
    "An entry for each word: its senses by frequency, with examples.",
    options,
    (format) => {
      const entries = words.map(draftEntry);
      downloadText(
        `entries.${format}`,
        format === "xml" ? entriesAsTei(entries) : entriesAsJson(entries),
        `application/${format}`,
      );
      say(`Exported ${counted(entries.length, "word")} as entries.${format}.`);
    },
  );
}

async function importGroups(file) {
  const remarks = [];
  let table;
  try {
    table = await readGroups(file, remarks);
  } catch (error) {
    return complain(`${file.name} was not imported: ${error.message}.`);
  }
  const { edits, matched, unmatched } = table;
  if (!matched)
    return complain(
      `${file.name} was not imported: it has no line of this page. “synclean group” makes a page from it.`,
    );
  const takeUp = () => {
    change([...edits].flatMap(([word, details]) => appended(word, details)));
    const message = [`Imported the groups of ${counted(matched, "line")}.`, ...remarks].join(" ");
    if (unmatched) complain(`${message} Left out, as not on this page: ${counted(unmatched, "row")}.`);
    else say(message);
  };
  const worked = [...edits.keys()].filter((word) => editsOf(word).length).length;
  if (!worked) return takeUp();
  const options = [el("option", { value: "yes" }, "Take the table's groups")];
  choose(
    `Replace your work on ${counted(worked, "word")}?`,
    "Undo brings it back until you leave the page.",
    options,
    takeUp,
  );
}
