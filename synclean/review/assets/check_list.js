// A list of literals with a tick each, to decide many at once: those that pass the filters, or one word's senses.

const ROWS_AT_ONCE = 2000;

// What each of the list's buttons does to a ticked item: its changes, or nothing where it does not apply.
const BULK_ACTIONS = {
  accept: { label: "Accept", done: "accepted", changes: (item) => canAcceptInList(item) && acceptance(item) },
  right: { label: "Right", done: "right", changes: (item) => [judgement(item, "right")] },
  wrong: { label: "Wrong", done: "wrong", changes: (item) => [judgement(item, "wrong")] },
  move: { label: "Move", done: "moved", changes: (item) => offeredMove(item) && [movement(item, item.betterId)] },
  clear: {
    label: "Clear",
    done: "undecided again",
    changes: (item) => outcomeOf(item.key) !== "open" && [[item.key, []]],
  },
};

// To accept a spelling settles the meaning too. So a suspect's spelling is accepted only in a list of spellings, and
// only if the editor ticks it there. Markup is suspect for its form alone.
const isSuspectTwice = (item) => item.verdict === "suspect" && !["", "markup"].includes(item.form);
const isListOfSpellings = () => place.view === "list" && place.form !== "any";
const isDoubtfulSpelling = (item) => isListOfSpellings() && isSuspectTwice(item);
const canAcceptInList = (item) => hasSuggestion(item) && (isListOfSpellings() || !isSuspectTwice(item));

const list = {
  all: [],
  /** The items on show. No other is ever decided from here. */
  items: [],

  filter() {
    this.all = place.view === "word" ? wordnet.senses(place.word) : filteredItems();
    this.all.sort((one, other) => isDoubtfulSpelling(one) - isDoubtfulSpelling(other));
    this.items = this.all.slice(0, ROWS_AT_ONCE);
  },

  /** What someone has decided or skipped is never ticked unasked, and a conflict is settled with both sides in sight. */
  isTicked(item) {
    const outcome = outcomeOf(item.key);
    if (item.key in place.ticks) return place.ticks[item.key] === outcome && outcome !== "conflict";
    const isLikely = place.view === "word" ? item.verdict === "suspect" : isFlagged(item) && !isDoubtfulSpelling(item);
    return isLikely && outcome === "open";
  },

  tick(items, isTicked) {
    for (const item of items) place.ticks[item.key] = isTicked && outcomeOf(item.key);
    savePlace();
    this.showTicks();
  },

  showTicks() {
    const ticked = this.items.filter((item) => this.isTicked(item));
    byId("list")
      .querySelectorAll("li input")
      .forEach((box, row) => (box.checked = this.isTicked(this.items[row])));
    if (this.items.length) {
      const isAll = this.items.every((item) => this.isTicked(item) || outcomeOf(item.key) === "conflict");
      Object.assign(byId("tick-all"), { checked: isAll, indeterminate: !isAll && ticked.length > 0 });
      byId("ticked").textContent = `${count(ticked.length)} of ${count(this.items.length)} ticked`;
    }
    for (const [name, { label, changes }] of Object.entries(BULK_ACTIONS)) {
      const number = ticked.filter(changes).length;
      const isRare = !["right", "wrong"].includes(name);
      Object.assign(byId(`all-${name}`), {
        textContent: `${label} ${count(number)}`,
        disabled: !number,
        hidden: isRare && !number,
      });
    }
  },

  decideTicked({ done, changes }) {
    const items = this.items.filter((item) => this.isTicked(item) && changes(item));
    const what = counted(items.length, "literal");
    decisions.replace([...new Map(items.flatMap(changes))], { what, ticks: { ...place.ticks } });
    for (const item of items) delete place.ticks[item.key];
    say(`${what}: ${done}. Undo takes ${items.length === 1 ? "it" : "them all"} back.`);
    refresh();
  },

  /** Go through the ticks by key. */
  step(steps) {
    const rows = [...byId("list").querySelectorAll("li")];
    const position = rows.findIndex((row) => row.contains(document.activeElement)) + steps;
    const row = rows[Math.max(0, Math.min(position, rows.length - 1))];
    row?.querySelector("input").focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest" });
  },

  describe() {
    if (!this.items.length) return [nothingFound()];
    const tickAll = el("input", {
      id: "tick-all",
      type: "checkbox",
      onchange: () => this.tick(this.items, tickAll.checked),
    });
    const hidden = this.all.length - this.items.length;
    const showMore = () => {
      this.items = this.all.slice(0, this.items.length + ROWS_AT_ONCE);
      refresh();
    };
    return [
      el("h2", {}, this.title()),
      el(
        "p",
        { class: "faint" },
        place.view === "word"
          ? "Its senses, best first. The buttons below decide the ticked ones."
          : "Untick the exceptions, then decide the rest with the buttons below.",
        this.items.some(isDoubtfulSpelling) && " Those whose meaning is suspect too come last, and start unticked.",
      ),
      el("label", { class: "tick-all" }, tickAll, el("span", { id: "ticked" })),
      el(
        "ul",
        { class: "rows" },
        this.items.map((item) => this.row(item)),
      ),
      hidden > 0 && button({ id: "show-more" }, showMore, `Show more (${count(hidden)} left)`),
    ].filter(Boolean);
  },

  title() {
    if (place.view === "word") return foreign(place.word);
    const chosen = FILTERS.filter((filter) => place[filter] !== "any").map(
      (filter) => byId(filter).selectedOptions[0]?.text,
    );
    return [...chosen, place.search.trim() && `“${place.search.trim()}”`].filter(Boolean).join(" · ") || "All literals";
  },

  row(item) {
    const box = el("input", {
      type: "checkbox",
      "aria-label": `${item.literal} in ${item.id}`,
      onchange: () => this.tick([item], box.checked),
    });
    box.disabled = outcomeOf(item.key) === "conflict";
    const fellows = item.synset.members.map(({ literal }) => literal).filter((literal) => literal !== item.literal);
    const target = offeredMove(item) && wordnet.synset(item.betterId);
    return el(
      "li",
      {},
      el("label", {}, box),
      el(
        "div",
        { class: "word" },
        button({ class: "literal" }, () => openItem(item), foreign(item.literal)),
        canAcceptInList(item) &&
          el("span", {}, item.form ? "→ " : "better: ", el("strong", {}, foreign(item.suggestion))),
        verdictBadge(item),
        place.form === "any" && formBadge(item),
        decisionBadge(item),
      ),
      el(
        "div",
        { class: "meaning" },
        el("p", {}, meaningOf(item.synset)),
        el(
          "p",
          { class: "faint" },
          el("code", {}, item.id),
          fellows.slice(0, 6).map((literal) => [" · ", foreign(literal)]),
          fellows.length > 6 && " …",
        ),
        item.verdict === "suspect" && el("p", { class: "faint" }, mixed(item.reason)),
        offeredMove(item) &&
          el(
            "p",
            { class: "faint" },
            "Move takes it to ",
            el("code", {}, item.betterId),
            " ",
            target && meaningOf(target),
          ),
      ),
    );
  },
};
