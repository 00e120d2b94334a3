// The check page's commands.

function refresh() {
  const item = queue.current;
  const focusWasInside = byId("item").contains(document.activeElement);
  const nothing = data.items.length ? "No literal passes the search and filters." : "There is nothing left to review.";
  byId("item").replaceChildren(...(item ? describeItem(item) : [el("p", { class: "empty" }, nothing)]));
  byId("item").scrollTop = 0;
  if (focusWasInside) byId("item").focus({ preventScroll: true });
  queue.reveal();

  const decided = data.items.filter(isDecided).length;
  byId("decided").textContent = `${count(decided)} of ${count(data.items.length)} decided`;
  Object.assign(byId("progress"), { max: data.items.length || 1, value: decided });
  const filtered = queue.items.length < data.items.length ? " that pass the filters" : "";
  byId("shown").textContent = item ? `${count(queue.place + 1)} of ${count(queue.items.length)}${filtered}` : "None";
  for (const id of ["right", "wrong", "move", "correct", "skip"]) byId(id).disabled = !item;
  byId("undo").disabled = !decisions.canUndo;
}

function goTo(place) {
  queue.place = Math.max(0, Math.min(place, queue.items.length - 1));
  refresh();
  // On a narrow screen the page scrolls as a whole.
  if (byId("item").getBoundingClientRect().top < 0) byId("item").scrollIntoView();
}

/** Go to an item even if the filters hide it. */
function jumpTo(item) {
  if (!queue.items.includes(item)) queue.filter(item);
  if (!queue.items.includes(item)) {
    byId("search").value = "";
    for (const id of ["pos", "score", "decision"]) byId(id).value = "any";
    queue.filter(item);
  }
  goTo(queue.items.indexOf(item));
}

/** A decided literal stays in the list until a filter changes, so that the list does not jump. */
function decide(item, decision) {
  const wasOpen = outcomeOf(item.key) === "open";
  decisions.update([[item.key, decision]], item);
  const next = queue.nextOpen();
  const ending = next < 0 && wasOpen ? " That was the last one in this list. Export your decisions with E." : "";
  say(foreign(item.literal), ": ", ...outcomeWords(item), `.${ending}`);
  goTo(wasOpen && next >= 0 ? next : queue.place + 1);
}

function move(item, event) {
  const moveTo = (target) => decide(item, ["wrong", target, decisions.get(item.key)?.[2] ?? ""]);
  if (item.betterId && !event.shiftKey) return moveTo(item.betterId);
  const hint = `The id of the synset where it belongs, written like ${item.id}.`;
  askText(["Move ", foreign(item.literal)], hint, item.betterId, (target) => {
    if (target === item.id) complain("It is in that synset already.");
    else moveTo(target);
  });
}

function correct(item) {
  const [, moveTo = "", replaceWith = ""] = decisions.get(item.key) ?? [];
  askText(["Correct ", foreign(item.literal)], "Its right spelling.", replaceWith || item.literal, (spelling) => {
    if (spelling === item.literal) complain("The spelling is the same, so nothing was decided.");
    else decide(item, ["wrong", moveTo, spelling]);
  });
}

function skip(item) {
  if (isDecided(item)) goTo(queue.place + 1);
  else decide(item, SKIPPED);
}

function clearDecision(item) {
  if (!decisions.get(item.key)) return;
  decisions.update([[item.key, undefined]], item);
  say(foreign(item.literal), ": undecided again.");
  refresh();
}

function undo() {
  if (!decisions.canUndo) return;
  const item = decisions.undo();
  if (!item) return goToFirstOpen("The import is undone.");
  say("Undone: ", foreign(item.literal), ".");
  jumpTo(item);
}

function goToFirstOpen(message) {
  if (message) say(message);
  queue.filter();
  goTo(queue.current && outcomeOf(queue.current.key) !== "open" ? queue.nextOpen() : 0);
}

async function importChosenFile({ target }) {
  const [file] = target.files;
  if (!file) return;
  try {
    importDecisions(new Uint8Array(await file.arrayBuffer()));
    goToFirstOpen();
  } catch (error) {
    complain(`Nothing was imported from ${file.name}: ${error.message}.`);
  }
  target.value = "";
}

function describeHolding() {
  const { items, total, suspects, settled } = data;
  const isPart = items.length < total;
  const holds = `Holds ${isPart ? "the worst " : ""}${count(items.length)} of ${counted(total, "literal")}`;
  return [
    `${holds}${isPart ? " (--page-items changes that)" : ""}`,
    `${count(suspects)} suspect${isPart ? " in all" : ""}`,
    settled && `${count(settled)} settled before`,
  ].filter(Boolean).join(" · ");
}

function start() {
  const onCurrent = (action) => (event) => queue.current && action(queue.current, event);
  const commands = { delete: onCurrent(clearDecision), backspace: onCurrent(clearDecision) };
  bindButtons(commands, {
    right: onCurrent((item) => decide(item, ["right", "", ""])),
    wrong: onCurrent((item) => decide(item, ["wrong", "", ""])),
    move: onCurrent(move),
    correct: onCurrent(correct),
    skip: onCurrent(skip),
    undo,
    export: exportDecisions,
    import: () => byId("file").click(),
  });
  bindKeys(commands, (steps) => goTo(queue.place + steps), byId("queue"));

  for (const [pos, name] of Object.entries(POS_NAMES)) {
    const plural = `${name[0].toUpperCase()}${name.slice(1)}s`;
    if (data.items.some((item) => item.pos === pos)) byId("pos").append(el("option", { value: pos }, plural));
  }
  document.querySelector(".filters").addEventListener("input", () => {
    queue.filter();
    refresh();
  });
  byId("file").addEventListener("change", importChosenFile);
  byId("queue").addEventListener("scroll", () => queue.draw());
  addEventListener("resize", () => queue.draw());

  byId("holds").textContent = describeHolding();
  byId("queue").focus({ preventScroll: true });
  goToFirstOpen("Does this word have the meaning of its synset?");
}

start();
