// What an editor can do to a literal. A change is [key, sides]; one action may make several, which are undone together.

const hasSuggestion = (item) => Boolean(item.suggestion) && item.suggestion !== item.literal;

/** Whether a synset has a word, or is to get it. */
function holds(synset, literal) {
  return (
    wordnet.has(synset, literal) ||
    additionsTo(synset).some((key) => spellingKey(splitKey(key)[1]) === spellingKey(literal))
  );
}

/** Whether a move to this synset would only delete the literal, as it is spelt or as it is to be. */
function hasItsWord(synset, item) {
  const corrected = decisions.of(item.key)?.replace_with || (item.form && item.suggestion);
  return [item.literal, corrected].some((spelling) => spelling && wordnet.has(synset, spelling));
}

const offeredMove = (item) => Boolean(item.betterId) && !hasItsWord(wordnet.synset(item.betterId), item);

const change = (key, cells) => [key, decisions.made(key, cells)];
const addition = (synset, literal) => change(pairKey(synset.id, literal), { label: "add" });

/** A word that is only proposed stays an addition when it is found right. */
function judgement(item, label) {
  const isAddition = !item.verdict && decisions.sides(item.key).some((side) => side.label === "add");
  return change(item.key, { label: isAddition && label === "right" ? "add" : label });
}

function movement(item, target) {
  return change(item.key, {
    label: "wrong",
    move_to: target,
    replace_with: decisions.of(item.key)?.replace_with ?? "",
  });
}

/** A fault of form says nothing against the meaning, so its correction is labelled right, for `learn` to see. */
function correction(item, spelling) {
  const move_to = decisions.of(item.key)?.move_to ?? "";
  const isOnlyForm = !move_to && item.form && item.form !== "markup" && spelling === item.suggestion;
  return change(item.key, { label: isOnlyForm ? "right" : "wrong", move_to, replace_with: spelling });
}

/** The suggested spelling; or else the literal goes, and the better word comes. */
function acceptance(item) {
  if (item.form) return [correction(item, item.suggestion)];
  const key = pairKey(item.synset.id, item.suggestion);
  const isNew = !wordnet.has(item.synset, item.suggestion) && decisions.of(key)?.label !== "add";
  if (!isNew) return [judgement(item, "wrong")];
  // Someone may have refused the word. The literal's decision must not overrule that unseen.
  const added = merged([...decisions.sides(key), ...addition(item.synset, item.suggestion)[1]]);
  return [judgement(item, "wrong"), [key, added]];
}

/** Make the changes and go on. A decided literal stays in the queue until a filter changes, so that it does not jump. */
function decide(item, changes, ...more) {
  const wasOpen = ["open", "conflict"].includes(outcomeOf(item.key));
  decisions.replace(changes, { item });
  const next = queue.nextOpen();
  const ending = next < 0 && wasOpen ? " That was the last one in this list. Remember to export." : "";
  say(foreign(item.literal), ": ", decisionWords(decisions.of(item.key)), more, `.${ending}`);
  goTo(wasOpen && next >= 0 ? next : queue.position + 1);
}

/** Make the changes and stay. */
function amend(item, changes, ...message) {
  decisions.replace(changes, { item });
  say(message);
  refresh();
}

function acceptSuggestion(item) {
  if (hasSuggestion(item))
    decide(item, acceptance(item), !item.form && [", and ", foreign(item.suggestion), " is added"]);
}

function keepSide(item, side) {
  decide(item, [[item.key, [side]]]);
}

function move(item, event) {
  if (!item.verdict) return;
  if (offeredMove(item) && !event.shiftKey) decide(item, [movement(item, item.betterId)]);
  else lookUpTarget(item);
}

function correct(item) {
  if (!item.verdict) return;
  const proposed = decisions.of(item.key)?.replace_with || (item.form && item.suggestion) || item.literal;
  askText(["Correct ", foreign(item.literal)], "Its right spelling.", proposed, (spelling) => {
    if (spelling === item.literal) complain("The spelling is the same, so nothing was decided.");
    else decide(item, [correction(item, spelling)]);
  });
}

function add(item, literal) {
  if (holds(item.synset, literal)) return complain("The synset has that word already, so nothing was added.");
  amend(item, [addition(item.synset, literal)], foreign(literal), ` is added to ${item.id}.`);
}

function askForWord(item) {
  if (data.isSample) return;
  const proposed = item.form || holds(item.synset, item.suggestion) ? "" : item.suggestion;
  askText([`Add a word to ${item.id}`], item.synset.gloss, proposed, (literal) => add(item, literal));
  byId("question-field").firstChild.select();
}

function skip(item) {
  if (outcomeOf(item.key) === "open") decide(item, [change(item.key, {})]);
  else goTo(queue.position + 1);
}

/** A note on an undecided literal makes it a skipped one. */
function writeNote(item) {
  if (outcomeOf(item.key) === "conflict") return complain("Choose between the decisions first.");
  const field = el("input", { type: "text", dir: "auto", value: decisions.of(item.key)?.note });
  ask(["Note on ", foreign(item.literal)], "It is exported with the decision.", field, (note) => {
    const [side = decisions.made(item.key, {})[0], ...others] = decisions.sides(item.key);
    if (note !== side.note) amend(item, [[item.key, [{ ...side, note }, ...others]]], "The note is saved.");
  });
  field.setSelectionRange(field.value.length, field.value.length);
}

function clearDecision(item) {
  if (outcomeOf(item.key) !== "open") amend(item, [[item.key, []]], foreign(item.literal), ": undecided again.");
}

function undo() {
  if (!decisions.saved.canUndo) return;
  const { item, what, ticks } = decisions.saved.undo();
  const kept = decisions.saved.keptByUndo;
  if (kept) complain(`Changed in another tab since, and left as they are: ${counted(kept, "decision")}.`);
  else say("Undone: ", item ? foreign(item.literal) : what, ".");
  Object.assign(place.ticks, ticks);
  if (item && place.view === "queue" && queue.items.includes(item)) goTo(queue.items.indexOf(item));
  else if (item) openItem(item);
  else refresh();
}

function askForName() {
  const field = el("input", { type: "text", dir: "auto", autocomplete: "name", value: decisions.editor });
  ask(["Your name"], "It goes with your decisions, so that colleagues see who made them.", field, (name) => {
    decisions.editor = name;
    remember(EDITOR_NAME, name);
    refresh();
  });
  field.select();
}

async function importChosenFiles({ target }) {
  if (!target.files.length) return;
  try {
    say(await importDecisions([...target.files]));
    if (place.key && outcomeOf(place.key) !== "open") place.key = "";
    showPlace();
  } catch (error) {
    complain(error.message);
  }
  target.value = "";
}
