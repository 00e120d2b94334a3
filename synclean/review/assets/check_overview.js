// The overview: how many literals are flagged, by kind of error, fault of form and part of speech.

const GROUP_TITLES = { kind: "Suspects by kind", form: "Faults of form", pos: "Flagged, by part of speech" };

// A code that is missing here is shown as its words.
const GROUP_NAMES = {
  kind: {
    other_sense: "Another sense of the source word",
    other_meaning: "Means something else",
    other_part_of_speech: "Another part of speech",
    stray_name: "A stray name",
    untranslated: "Left untranslated",
    other_contexts: "Used in other contexts",
    other_translation: "Translates as something else",
    unlike_synonyms: "Unlike the other literals",
    unlike_meaning: "Unlike the source words",
    word_for_word: "Translated word for word",
    overused: "In many synsets",
    fragment: "Part of another literal",
    no_sign: "No single sign",
    "": "No kind given",
  },
  form: {
    capital: "Needless capital",
    inflected: "Inflected form",
    accent: "Accent",
    garbled: "Garbled encoding",
    markup: "Leftover markup",
  },
  pos: { n: "Nouns", v: "Verbs", a: "Adjectives", r: "Adverbs", "": "Other words" },
};

function groupName(filter, code) {
  if (Object.hasOwn(GROUP_NAMES[filter], code)) return GROUP_NAMES[filter][code];
  return code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");
}

/** A filter's codes with their numbers in the whole wordnet, most frequent first. */
const flagCounts = (filter) => Object.entries(data.flags[filter]).sort(([, one], [, other]) => other - one);

function describeOverview() {
  if (!data.items.length) return [el("p", { class: "empty" }, "There is nothing left to review.")];
  const flagged = data.items.filter(isFlagged);
  const tables = Object.keys(GROUP_TITLES).filter((filter) => flagCounts(filter).length);
  const isPart = flagged.length < flagCounts("pos").reduce((sum, [, number]) => sum + number, 0);
  const verb = data.items.some(isDecided) ? "Go on" : "Review";
  const start = () => navigate({ ...NO_FILTERS, view: "queue" });
  return [
    el(
      "div",
      { class: "lead" },
      el(
        "p",
        {},
        flagged.length
          ? "Choose a row to look through its literals and decide them at once."
          : "No literal is flagged.",
      ),
      button({ id: "start", class: "primary" }, start, `${verb} one by one, worst first`, withKey("Q")),
    ),
    el(
      "div",
      { class: "side-by-side" },
      tables.map((filter) => countsTable(filter, flagged, isPart)),
    ),
  ];
}

function countsTable(filter, flagged, isPart) {
  const row = ([code, inAll]) => {
    const items = flagged.filter((item) => groupsOf(item)[filter] === code);
    const show = () =>
      navigate({ ...NO_FILTERS, view: "list", key: "", score: filter === "pos" ? "flagged" : "any", [filter]: code });
    const numbers = [
      isPart && count(inAll),
      count(items.length),
      count(items.filter((item) => !isDecided(item)).length),
    ];
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, button({ disabled: !items.length && "disabled" }, show, groupName(filter, code))),
      numbers.filter(Boolean).map((number) => el("td", {}, number)),
    );
  };
  const columns = [...(isPart ? ["In all", "Here"] : ["Literals"]), "To do"];
  const head = el(
    "tr",
    {},
    el("th", {}, el("h3", {}, GROUP_TITLES[filter])),
    columns.map((name) => el("th", {}, name)),
  );
  return el(
    "section",
    { class: "card", id: `by-${filter}` },
    el("table", {}, el("thead", {}, head), el("tbody", {}, flagCounts(filter).map(row))),
  );
}

/** Give each filter the values that the queue has. */
function fillFilters() {
  for (const filter of Object.keys(GROUP_TITLES)) {
    const present = new Set(data.items.map((item) => groupsOf(item)[filter]));
    const codes = new Set([...flagCounts(filter).map(([code]) => code), ...present]);
    const offered = [...codes].filter((code) => code !== null && present.has(code));
    byId(filter).append(...offered.map((code) => new Option(groupName(filter, code), code)));
    byId(filter).hidden = !offered.length;
  }
  byId("score").hidden = data.isSample;
}
