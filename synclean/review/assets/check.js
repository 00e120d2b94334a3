// The check page: showing the place where the editor is, and wiring the controls.

const isListed = () => ["list", "word"].includes(place.view);
const currentPane = () => byId({ overview: "overview", queue: "item" }[place.view] ?? "list");
const homeOfKeys = () => (place.view === "queue" ? byId("queue") : currentPane());

/** Set the controls from `place`, and show what they let through. */
function showPlace() {
  document.body.dataset.view = isListed() ? "list" : place.view;
  for (const control of ["search", ...FILTERS]) {
    if (byId(control).value !== place[control]) byId(control).value = place[control];
  }
  for (const view of ["overview", "queue", "list"])
    byId(`view-${view}`).setAttribute("aria-pressed", view === place.view);
  const filters = FILTERS.filter((filter) => place[filter] !== "any").length;
  byId("more-filters").textContent = filters ? `Filters (${filters})` : "Filters";
  byId("reset").hidden = !filters && !place.search;
  for (const id of ["overview", "item", "list"]) {
    byId(id).hidden = byId(id) !== currentPane();
    byId(id).replaceChildren();
  }
  if (place.view === "queue") queue.filter();
  if (isListed()) list.filter();
  refresh();
  if (!document.activeElement.closest("#search, #filters, dialog")) homeOfKeys().focus({ preventScroll: true });
  revealPane();
}

/** Draw the view again, with the same literals in it. */
function refresh() {
  const pane = currentPane();
  const [focusWasInside, scrolled] = [pane.contains(document.activeElement), pane.scrollTop];
  if (place.view === "overview") pane.replaceChildren(...describeOverview());
  else if (place.view === "queue") refreshItem();
  else {
    pane.replaceChildren(...list.describe());
    list.showTicks();
  }
  pane.scrollTop = place.view === "queue" ? 0 : scrolled;
  if (focusWasInside) pane.focus({ preventScroll: true });

  const decided = data.items.filter(isDecided).length;
  byId("decided").textContent = `${count(decided)} of ${count(data.items.length)} decided`;
  Object.assign(byId("progress"), { max: data.items.length || 1, value: decided });
  const conflicts = decisions.conflicts().filter(belongsInExport).length;
  byId("conflicts").hidden = !conflicts;
  byId("conflicts").firstChild.textContent = `Decisions disagree on ${counted(conflicts, "literal")}.`;
  byId("editor").textContent = decisions.editor || "Your name";
  byId("undo").disabled = !decisions.saved.canUndo;
  savePlace();
}

function refreshItem() {
  const item = queue.current;
  byId("item").replaceChildren(...(item ? describeItem(item) : [nothingFound()]));
  queue.reveal();
  const filtered = byId("reset").hidden ? "" : " that pass the filters";
  byId("shown").textContent = item ? `${count(queue.position + 1)} of ${count(queue.items.length)}${filtered}` : "None";
  for (const id of ["right", "wrong", "skip", "note"]) byId(id).disabled = !item;
  for (const id of ["move", "correct"]) byId(id).disabled = !item?.verdict;
  byId("clear").disabled = !item || outcomeOf(item.key) === "open";
  byId("move").firstChild.data = item && offeredMove(item) ? "Move " : "Move… ";
}

function nothingFound() {
  const word = place.search.trim();
  const senses = word && !data.isSample ? wordnet.senses(word).length : 0;
  return el(
    "div",
    { class: "empty" },
    el("p", {}, data.items.length ? "No literal passes the search and filters." : "There is nothing left to review."),
    senses > 0 &&
      button({}, () => showSenses(word), "See ", foreign(word), ` in the wordnet: ${counted(senses, "sense")}`),
  );
}

/** On a narrow screen the page scrolls as a whole. */
function revealPane() {
  if (currentPane().getBoundingClientRect().top < 0) currentPane().scrollIntoView();
}

function goTo(position) {
  queue.goTo(position);
  refresh();
  revealPane();
}

const openItem = (item) => navigate({ view: "queue", key: item.key });

function showSenses(word) {
  if (!data.isSample) navigate({ view: "word", word });
}

/** The overview counts everything, so no filter may look set there. Back returns to the filters. */
function showView(view) {
  if (view !== place.view && !data.isSample) navigate(view === "overview" ? { ...NO_FILTERS, view } : { view });
}

/** Stay on the current literal if it passes. A search starts at its best match, and ends where it began. */
function changeFilters(changes) {
  const [wasSearching, isSearching] = [place.search, changes.search ?? place.search].map((text) =>
    Boolean(text.trim()),
  );
  const next = { view: place.view === "list" ? "list" : "queue", ...changes };
  if (isSearching && !wasSearching) next.keyBeforeSearch = place.key;
  if (isSearching && "search" in changes) next.key = "";
  if (wasSearching && !isSearching) next.key = place.keyBeforeSearch;
  // Back should undo a whole search, not each of its letters.
  if (!(wasSearching && isSearching && "search" in changes)) pushPlace();
  Object.assign(place, next);
  const isFiltering = FILTERS.some((filter) => filter in changes);
  if (isFiltering && !filteredItems().some((item) => item.key === place.key)) place.key = "";
  showPlace();
}

function step(steps) {
  if (place.view === "queue") goTo(queue.position + steps);
  else if (isListed()) list.step(steps);
  else if (steps > 0) showView("queue");
}

function describeHolding() {
  const { items, total, settled } = data;
  if (data.isSample) return `A random sample: ${count(items.length)} of ${counted(total, "literal")}`;
  const isPart = items.length < total;
  const sum = (filter) => flagCounts(filter).reduce((all, [, number]) => all + number, 0);
  return [
    `Holds ${isPart ? "the worst " : ""}${count(items.length)} of ${counted(total, "literal")}`,
    `${count(sum("kind"))} suspect${isPart ? " in all" : ""}`,
    sum("form") && `${count(sum("form"))} with a fault of form`,
    settled && `${count(settled)} settled before`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function bindControls() {
  // The keys decide only on a literal that is on show.
  const onCurrent = (action) => (event) => place.view === "queue" && queue.current && action(queue.current, event);
  const commands = {
    a: onCurrent(acceptSuggestion),
    v: onCurrent((item) => showSenses(item.literal)),
    "+": onCurrent(askForWord),
    "=": onCurrent(askForWord),
    backspace: onCurrent(clearDecision),
  };
  bindButtons(commands, {
    right: onCurrent((item) => decide(item, [judgement(item, "right")])),
    wrong: onCurrent((item) => decide(item, [judgement(item, "wrong")])),
    move: onCurrent(move),
    correct: onCurrent(correct),
    skip: onCurrent(skip),
    note: onCurrent(writeNote),
    clear: onCurrent(clearDecision),
    undo,
    export: exportDecisions,
    import: () => byId("file").click(),
    "view-overview": () => showView("overview"),
    "view-queue": () => showView("queue"),
    "view-list": () => showView("list"),
  });
  bindKeys(commands, step, homeOfKeys);

  const on = (id, type, action) => byId(id).addEventListener(type, action);
  for (const [name, action] of Object.entries(BULK_ACTIONS))
    on(`all-${name}`, "click", () => list.decideTicked(action));
  for (const control of ["search", ...FILTERS])
    on(control, "input", () => changeFilters({ [control]: byId(control).value }));
  on("reset", "click", () => changeFilters(NO_FILTERS));
  on("more-filters", "click", ({ target }) =>
    target.setAttribute("aria-expanded", target.getAttribute("aria-expanded") !== "true"),
  );
  on("show-conflicts", "click", () => navigate({ ...NO_FILTERS, view: "queue", decision: "conflict", key: "" }));
  on("editor", "click", askForName);
  on("file", "change", importChosenFiles);
  on("queue", "scroll", () => queue.draw());
  addEventListener("resize", () => queue.draw());
}

async function start() {
  await wordnet.unpack();
  decisions.open(() => refresh());
  const adopted = data.isSample ? 0 : adoptOlderWork();
  if (data.isSample) place.view = "queue";
  document.querySelector(".views").hidden = data.isSample;
  byId("holds").textContent = describeHolding();
  fillFilters();
  bindControls();
  followHistory();
  showPlace();
  if (adopted) say(`Took over ${counted(adopted, "decision")} from an earlier page of this wordnet.`);
  else if (data.isSample) say("Decide on every literal, in this order: does it have the meaning of its synset?");
}

start().catch((error) => {
  byId("overview").replaceChildren(el("p", { class: "empty" }, `This page needs a newer browser (${error.message}).`));
  throw error;
});
