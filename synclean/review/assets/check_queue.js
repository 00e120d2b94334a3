// The queue: its filters, and a list that draws only the rows in view.

const QUEUE_ROW_HEIGHT = 50;

/** Rounded down, so that 0.999 does not read as certain. */
const scoreText = (item) => (item.score === null ? "–" : (Math.floor(item.score * 100 + 1e-9) / 100).toFixed(2));

const isFlagged = (item) => item.verdict === "suspect" || Boolean(item.form);

/** What the overview counts an item under. Only a suspect has a kind of error, and null is nothing. */
const groupsOf = (item) => ({
  kind: item.verdict === "suspect" ? item.kind : null,
  form: item.form || null,
  pos: item.synset.pos,
});

function passesFilters(item) {
  const { score, decision } = place;
  const groups = groupsOf(item);
  const hasScore =
    item.verdict === score || (item.score ?? -1) >= Number(score) || (score === "flagged" && isFlagged(item));
  return (
    Object.keys(groups).every((filter) => place[filter] === "any" || place[filter] === groups[filter]) &&
    (score === "any" || hasScore) &&
    (decision === "any" || outcomeOf(item.key) === decision || (decision === "open" && !isDecided(item)))
  );
}

/** The queue's items that pass. A filter on the decision also finds the pairs that were decided outside the queue. */
function filteredItems() {
  const isByDecision = !["any", "open"].includes(place.decision);
  const decided = isByDecision ? [...decisions.keys()].filter(belongsInExport).map((key) => wordnet.item(key)) : [];
  const items = [...new Set([...data.items, ...decided])].filter(passesFilters);
  return searchThrough(items, place.search, ({ literal, id, synset, reason }) => {
    return { words: [literal], ids: [id], sourceWords: synset.sourceWords, rest: [synset.gloss, reason] };
  });
}

const queue = {
  items: [],
  position: 0,

  get current() {
    return this.items[this.position];
  },

  /**
   * Apply the filters, and stay on the current literal. It is kept even if it does not pass, as when it has been decided
   * since, or is not in the queue at all. Without one, go to a search's best match, or to the first open literal.
   */
  filter() {
    this.items = filteredItems();
    const current = place.key && wordnet.item(place.key);
    if (current && !this.items.includes(current)) this.items.unshift(current);
    const first = place.search.trim() ? 0 : this.items.findIndex((item) => outcomeOf(item.key) === "open");
    this.goTo(current ? this.items.indexOf(current) : first);
  },

  goTo(position) {
    this.position = Math.max(0, Math.min(position, this.items.length - 1));
    place.key = this.current?.key ?? "";
  },

  /** The position of the next literal that awaits the editor, going round; -1 if there is none. */
  nextOpen() {
    const awaits = (item) => outcomeOf(item.key) === (place.decision === "conflict" ? "conflict" : "open");
    const later = this.items.findIndex((item, position) => position > this.position && awaits(item));
    return later >= 0 ? later : this.items.findIndex(awaits);
  },

  reveal() {
    const list = byId("queue");
    this.draw();
    const margin = Math.min(2 * QUEUE_ROW_HEIGHT, list.clientHeight / 4);
    const top = this.position * QUEUE_ROW_HEIGHT;
    const least = top + QUEUE_ROW_HEIGHT + margin - list.clientHeight;
    list.scrollTop = Math.min(top - margin, Math.max(list.scrollTop, least));
    this.draw();
  },

  draw() {
    const list = byId("queue");
    const first = Math.max(0, Math.floor(list.scrollTop / QUEUE_ROW_HEIGHT) - 8);
    const visible = this.items.slice(first, first + Math.ceil(list.clientHeight / QUEUE_ROW_HEIGHT) + 16);
    const spacer = el("div", { style: `height: ${this.items.length * QUEUE_ROW_HEIGHT}px`, role: "none" });
    list.replaceChildren(spacer, ...visible.map((item, offset) => this.row(item, first + offset)));
    list.setAttribute("aria-activedescendant", `row-${this.position}`);
  },

  row(item, position) {
    const { sourceWords, gloss, members } = item.synset;
    const fellows = members.map(({ literal }) => literal).filter((literal) => literal !== item.literal);
    const words = (sourceWords.length ? sourceWords : fellows).slice(0, 3).join(", ") || (gloss ? "" : item.id);
    const outcome = outcomeOf(item.key);
    const attributes = {
      id: `row-${position}`,
      role: "option",
      class: outcome,
      style: `top: ${position * QUEUE_ROW_HEIGHT}px; height: ${QUEUE_ROW_HEIGHT}px`,
      "aria-selected": String(position === this.position),
      "aria-posinset": position + 1,
      "aria-setsize": this.items.length,
      onclick: () => goTo(position),
    };
    return el(
      "div",
      attributes,
      el("span", { class: "score" }, data.isSample ? count(position + 1) : scoreText(item)),
      el("span", { class: "literal" }, foreign(item.literal)),
      el("span", { class: "outcome" }, outcome !== "open" && outcome),
      el("span", { class: "meaning" }, el("bdi", {}, words), words && gloss && ": ", el("bdi", {}, gloss)),
    );
  },
};
