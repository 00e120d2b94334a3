// The decisions on a wordnet's pairs.
//
// A decision has the cells of a table's row: { label, move_to, replace_with, by, note }. An empty label is a skip.
// A pair has a list of them, its sides: none while it is open, one once it is decided, more while they conflict.

const NO_DECISION = { label: "", move_to: "", replace_with: "", by: "", note: "" };
const EDITOR_NAME = "synclean:editor";

/** What a decision does to the wordnet. `add` and `right` agree, as both want the literal there. */
function effectOf({ label, move_to, replace_with }) {
  const target = move_to && idKey(wordnet.synset(move_to)?.id ?? move_to);
  return [label === "add" ? "right" : label, target, replace_with].join("\t");
}

const joined = (...texts) => [...new Set(texts.flatMap((text) => text.split("; ")))].filter(Boolean).join("; ");

/** Decisions that agree become one, with all their names and notes. A skip gives way, but leaves its note. */
function merged(decisions) {
  const labelled = decisions.filter((decision) => decision.label);
  const sides = new Map();
  for (const decision of labelled.length ? labelled : decisions) {
    const same = sides.get(effectOf(decision)) ?? decision;
    sides.set(effectOf(decision), {
      ...(decision.label === "add" ? decision : same),
      by: joined(same.by, decision.by),
      note: joined(same.note, decision.note),
      isUnsigned: same.isUnsigned || decision.isUnsigned,
    });
  }
  const [first, ...others] = sides.values();
  if (!first) return [];
  const notes = decisions.filter((decision) => !decision.label).map((decision) => decision.note);
  return [{ ...first, note: joined(first.note, ...notes) }, ...others];
}

const decisions = {
  /** For each pair { sides, overruled }, the latter being the effects of earlier decisions that were changed here. */
  saved: null,
  /** The sides of each pair among the decisions that the page was written with. */
  earlier: new Map(),
  storageName: "",
  editor: recall(EDITOR_NAME) ?? "",

  open(changedElsewhere) {
    const aliases = data.names.map((name) => `synclean:wordnet:${name}`);
    this.storageName = aliases.map(recall).find(Boolean) ?? `synclean:2:${data.names.at(-1)}`;
    for (const alias of aliases) remember(alias, this.storageName);
    this.saved = new SavedMap(changedElsewhere, this.storageName);
    addEventListener("storage", (event) => {
      if (event.key !== EDITOR_NAME) return;
      this.editor = recall(EDITOR_NAME) ?? "";
      changedElsewhere();
    });
    for (const { synset, literal, ...decision } of data.earlier) {
      // What is gone once it is applied, such as the duplicate `a_b`, must not be taken for the `a b` that stayed.
      const mayBeGone = decision.label === "wrong" || decision.replace_with;
      const keys = wordnet.keysOf(synset, literal).filter((key) => !mayBeGone || splitKey(key)[1] === literal);
      for (const key of keys.length ? keys : [pairKey(wordnet.synset(synset)?.id ?? synset, literal)]) {
        this.earlier.set(key, [...(this.earlier.get(key) ?? []), { ...decision, from: "an earlier round" }]);
      }
    }
  },

  keys() {
    return new Set([...[...this.saved.entries()].map(([key]) => key), ...this.earlier.keys()]);
  },

  sides(key) {
    const { sides = [], overruled = [] } = this.saved.get(key) ?? {};
    if (!this.earlier.has(key)) return sides;
    return merged([...sides, ...this.earlier.get(key).filter((side) => !overruled.includes(effectOf(side)))]);
  },

  /** The pair's decision, unless it has none or several. */
  of(key) {
    const sides = this.sides(key);
    return sides.length === 1 ? sides[0] : undefined;
  },

  /** Who made a decision. Those made before the editor gave a name get it too. */
  authorOf(side) {
    return side.isUnsigned ? joined(this.editor, side.by) : side.by;
  },

  /** A decision by this editor. It keeps the names and notes of the sides that agree, and the editor's own note. */
  made(key, cells) {
    const sides = this.sides(key);
    const own = { ...NO_DECISION, by: this.editor, isUnsigned: !this.editor, ...cells };
    const agreeing = sides.filter((side) => effectOf(side) === effectOf(own));
    const note = sides.length === 1 && !sides[0].from ? sides[0].note : "";
    return merged([{ ...own, note }, ...agreeing]);
  },

  /** Give pairs new sides, from [key, sides] each, as one step. `undone` comes back from the undo. */
  replace(changes, undone) {
    this.saved.update(this.entriesFor(changes), undone);
  },

  entriesFor(changes) {
    return changes.map(([key, sides]) => {
      const seen = [...(this.saved.get(key)?.overruled ?? []), ...(this.earlier.get(key) ?? []).map(effectOf)];
      return [key, sides.length || seen.length ? { sides, overruled: [...new Set(seen)] } : undefined];
    });
  },

  /** The changes that set other people's decisions, [key, decision] each, beside those that are here. */
  beside(arrivals) {
    const changes = new Map();
    for (const [key, decision] of arrivals)
      changes.set(key, merged([...(changes.get(key) ?? this.sides(key)), decision]));
    return [...changes];
  },

  conflicts() {
    return [...this.keys()].filter((key) => this.sides(key).length > 1);
  },
};

/** `open`, `conflict`, `skipped`, `right`, `wrong`, `moved`, `corrected` or `added`. */
function outcomeOf(key) {
  const sides = decisions.sides(key);
  if (sides.length === 1) return outcomeName(sides[0]);
  return sides.length ? "conflict" : "open";
}

function outcomeName({ label, move_to, replace_with }) {
  if (move_to) return "moved";
  if (replace_with) return "corrected";
  return { add: "added", "": "skipped" }[label] ?? label;
}

const isDecided = (item) => Boolean(decisions.of(item.key)?.label);

/** The keys of the literals that editors add to a synset. */
function additionsTo(synset) {
  const isAddition = (key) => wordnet.synset(splitKey(key)[0]) === synset && !wordnet.item(key).verdict;
  return [...decisions.keys()].filter(
    (key) => decisions.sides(key).some(({ label }) => label === "add") && isAddition(key),
  );
}

/**
 * Take over the work that pages of synclean 0.1 saved, each under a name of its own, and return how much was new.
 * Such a page was of this wordnet if most of its pairs are; of any other, only the pairs in common are taken.
 */
function adoptOlderWork() {
  const isDecision = (entry) => typeof entry?.[0] === "string" && Array.isArray(entry[1]) && entry[1].length === 3;
  const isHere = ([key]) => wordnet.has(wordnet.synset(splitKey(key)[0]), splitKey(key)[1]);
  let adopted = 0;
  for (const name of rememberedNames().filter((each) => each.startsWith("synclean:1:"))) {
    const saved = recall(name);
    if (!Array.isArray(saved) || !saved.every(isDecision)) continue;
    const shared = saved.filter(isHere);
    const entries = 2 * shared.length > saved.length ? saved : shared;
    // The old work stays where it is, for the old page. A receipt keeps what was cleared here from coming back.
    const receipt = `${decisions.storageName}:took:${name}`;
    const taken = new Set(recall(receipt));
    const arrivals = entries
      .filter((entry) => !taken.has(entry.flat().join("\t")))
      .flatMap(([key, [label, move_to, replace_with]]) => {
        const decision = { ...NO_DECISION, label, move_to, replace_with, isUnsigned: true };
        return wordnet.keysOf(...splitKey(key)).map((own) => [own, decision]);
      });
    if (!arrivals.length) continue;
    decisions.saved.set(decisions.entriesFor(decisions.beside(arrivals)));
    if (decisions.saved.isSaved)
      remember(
        receipt,
        entries.map((entry) => entry.flat().join("\t")),
      );
    adopted += arrivals.filter(([, decision]) => decision.label).length;
  }
  return adopted;
}
