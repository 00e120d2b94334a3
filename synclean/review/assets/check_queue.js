// The queue: its filters, and a list that draws only the rows in view.

const QUEUE_ROW_HEIGHT = 50;
const POS_NAMES = { n: "noun", v: "verb", a: "adjective", r: "adverb" };

/** Rounded down, so that 0.999 does not read as certain. */
const scoreText = (item) => (item.score === null ? "–" : (Math.floor(item.score * 100 + 1e-9) / 100).toFixed(2));

function searchText(item) {
  const { sourceWords, gloss } = data.synsets[item.synset];
  return (item.searchText ??= searchable([item.literal, item.id, ...sourceWords, gloss, item.reason].join("\n")));
}

function filteredItems() {
  const [pos, score, decision] = ["pos", "score", "decision"].map((id) => byId(id).value);
  const terms = searchable(byId("search").value).split(/\s+/).filter(Boolean);
  return data.items.filter(
    (item) =>
      (pos === "any" || item.pos === pos) &&
      (score === "any" || item.verdict === score || (item.score ?? -1) >= Number(score)) &&
      (decision === "any" || outcomeOf(item.key) === decision || (decision === "open" && !isDecided(item))) &&
      terms.every((term) => searchText(item).includes(term)),
  );
}

const queue = {
  items: data.items,
  place: 0,

  get current() {
    return this.items[this.place];
  },

  /** Apply the filters, and stay on `item` if it passes them. */
  filter(item) {
    this.items = filteredItems();
    this.place = Math.max(0, this.items.indexOf(item));
  },

  /** The place of the next literal without a decision, going round; -1 if there is none. */
  nextOpen() {
    const isOpen = (item) => outcomeOf(item.key) === "open";
    const later = this.items.findIndex((item, place) => place > this.place && isOpen(item));
    return later >= 0 ? later : this.items.findIndex(isOpen);
  },

  reveal() {
    const list = byId("queue");
    this.draw();
    const margin = Math.min(2 * QUEUE_ROW_HEIGHT, list.clientHeight / 4);
    const top = this.place * QUEUE_ROW_HEIGHT;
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
    list.setAttribute("aria-activedescendant", `row-${this.place}`);
  },

  row(item, place) {
    const { sourceWords, gloss, literals } = data.synsets[item.synset];
    const fellows = literals.map(([literal]) => literal).filter((literal) => literal !== item.literal);
    const words = (sourceWords.length ? sourceWords : fellows).slice(0, 3).join(", ") || (gloss ? "" : item.id);
    const outcome = outcomeOf(item.key);
    const attributes = {
      id: `row-${place}`,
      role: "option",
      class: outcome,
      style: `top: ${place * QUEUE_ROW_HEIGHT}px; height: ${QUEUE_ROW_HEIGHT}px`,
      "aria-selected": String(place === this.place),
      "aria-posinset": place + 1,
      "aria-setsize": this.items.length,
      onclick: () => goTo(place),
    };
    return el(
      "div",
      attributes,
      el("span", { class: "score" }, scoreText(item)),
      el("span", { class: "literal" }, foreign(item.literal)),
      el("span", { class: "outcome" }, outcome !== "open" && outcome),
      el("span", { class: "meaning" }, el("bdi", {}, words), words && gloss && ": ", el("bdi", {}, gloss)),
    );
  },
};
