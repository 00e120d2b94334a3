// Choosing the synset that a literal moves to, by word, gloss or id.

const MOST_TARGETS = 50;

/** An id that the wordnet lacks but `apply` can create: a WordNet offset, in a wordnet that is tied to those. */
function newOffsetId(item, typed) {
  const [own, other] = [OFFSET_ID.exec(item.id), OFFSET_ID.exec(idKey(typed))];
  if (!own || !other || !["", own[1].toLowerCase()].includes(other[1])) return "";
  const id = own[1] + other[2];
  return wordnet.synset(id) ? "" : id;
}

const absentSynset = (id) => ({ id, pos: "", sourceWords: [], gloss: "", members: [], isAbsent: true });

/** Before anything is typed: the better synset, and the other senses of the source's words. */
function likelyTargets(item) {
  const better = item.betterId ? [wordnet.synset(item.betterId) ?? absentSynset(item.betterId)] : [];
  const words = new Set(item.synset.sourceWords);
  return [
    ...new Set([
      ...better,
      ...wordnet.synsets.filter(({ sourceWords }) => sourceWords.some((word) => words.has(word))),
    ]),
  ];
}

function targetsFor(item, typed) {
  if (!typed.trim()) return likelyTargets(item);
  if (wordnet.synset(typed)) return [wordnet.synset(typed)];
  if (newOffsetId(item, typed)) return [absentSynset(newOffsetId(item, typed))];
  return searchThrough(wordnet.synsets, typed, ({ id, ili, members, sourceWords, gloss }) => {
    return { words: members.map(({ literal }) => literal), ids: [id, idKey(id), ili], sourceWords, rest: gloss };
  });
}

/** Why the literal cannot move there; empty if it can. */
function obstacleTo(item, synset) {
  if (synset === item.synset) return "It is here now.";
  return hasItsWord(synset, item) ? "It has this word already." : "";
}

function lookUpTarget(item) {
  const [dialog, field, results] = ["lookup", "lookup-search", "lookup-results"].map(byId);
  let [options, chosen] = [[], 0];

  function option(synset, position) {
    const obstacle = obstacleTo(item, synset);
    const choose = (event) => {
      if (obstacle || event.detail > 1) return;
      dialog.close();
      decide(item, [movement(item, synset.id)]);
    };
    const attributes = {
      id: `target-${position}`,
      role: "option",
      "aria-disabled": obstacle && "true",
      onclick: choose,
    };
    return el(
      "li",
      attributes,
      el(
        "p",
        {},
        synset.isAbsent
          ? "The wordnet lacks this synset, so there is no gloss to show. It is created if WordNet has the id."
          : meaningOf(synset),
      ),
      el(
        "p",
        { class: "faint" },
        el("code", {}, synset.id),
        synset.members.slice(0, 8).map(({ literal }) => [" · ", foreign(literal)]),
      ),
      obstacle && el("p", { class: "note" }, obstacle),
    );
  }

  function mark(position) {
    chosen = Math.min(position, options.length - 1);
    options.forEach((each) => each.setAttribute("aria-selected", each === options[chosen]));
    field.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
    options[chosen]?.scrollIntoView({ block: "nearest" });
  }

  function search() {
    const found = targetsFor(item, field.value);
    // A synset that cannot take the word is shown too, or the editor would go on looking for it.
    const shown = found.filter((synset) => field.value.trim() || synset !== item.synset).slice(0, MOST_TARGETS);
    results.replaceChildren(...shown.map(option));
    options = [...results.querySelectorAll("li:not([aria-disabled])")];
    const nothing = !found.length && field.value.trim() ? "No synset has these words or this id." : "";
    byId("lookup-count").textContent =
      found.length > MOST_TARGETS ? `The first ${MOST_TARGETS} of ${count(found.length)}.` : nothing;
    results.scrollTop = 0;
    // Enter takes the best match. If that cannot have the word, or may be a mistyped id, the editor has to choose.
    const isProposed =
      options[0] === results.firstChild && (field.value.trim() ? !shown[0]?.isAbsent : offeredMove(item));
    mark(isProposed ? 0 : -1);
  }

  byId("lookup-title").replaceChildren("Move ", foreign(item.literal));
  field.value = "";
  field.oninput = search;
  field.onkeydown = (event) => {
    if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") dialog.close();
    else if (event.key === "Enter") options[chosen]?.click();
    else mark(Math.max(0, chosen + (event.key === "ArrowDown" ? 1 : -1)));
  };
  dialog.showModal();
  field.focus();
  search();
}
