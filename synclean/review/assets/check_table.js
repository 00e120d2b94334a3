// The decisions table, out and in. It is read by the rules of `editing/decisions.py`.

const DECISION_COLUMNS = Object.keys(data.columns);
const CONTROL_CHARACTER = /[\u0000-\u001f\ufffe\uffff]/;

/** A sample's table holds the sample alone, as any other decision would bias the estimate. */
const belongsInExport = (key) => !data.isSample || Boolean(wordnet.items.get(key)?.isQueued);

/** The queue's decisions, then all others. A conflict has a row for each side, and a skip has one if it has a note. */
function exportDecisions() {
  const keys = [...new Set([...data.items.map((item) => item.key), ...decisions.keys()])].filter(belongsInExport);
  const rows = keys.flatMap((key) => {
    const [synset, literal] = splitKey(key);
    const sides = decisions.sides(key).filter((side) => side.label || side.note);
    return sides.map((side) => ({ ...side, synset, literal, by: decisions.authorOf(side) }));
  });
  const name = data.isSample ? "sample-decisions.csv" : "decisions.csv";
  downloadTable(name, [DECISION_COLUMNS, ...rows.map((row) => DECISION_COLUMNS.map((column) => row[column]))]);
  const exported = `Exported ${counted(rows.filter((row) => row.label).length, "decision")} as ${name}.`;
  const conflicts = decisions.conflicts().filter(belongsInExport).length;
  if (!conflicts) return say(exported);
  complain(
    `${exported} It holds both sides of ${counted(conflicts, "conflict")}, and cannot be applied until someone chooses.`,
  );
}

function problemIn({ synset, literal, label, move_to, replace_with }, writtenLabel) {
  if (!["right", "wrong", "add"].includes(label)) {
    return `“${writtenLabel.slice(0, 40)}” is no label; write right, wrong or add, or leave the cell empty`;
  }
  if (!synset || !literal) return "a decision needs both a synset and a literal";
  if (label === "right" && move_to)
    return "a literal that is right stays where it is; label it wrong, or empty move_to";
  if (label === "add" && (move_to || replace_with)) {
    return "a literal to add goes into its row's synset as it is spelt; empty move_to and replace_with";
  }
  if (CONTROL_CHARACTER.test(label === "add" ? literal : replace_with)) {
    return "the new spelling holds a tab, a line break or another control character";
  }
  return "";
}

/** A record's decision, as [key, decision] for each pair that it is about. */
function decisionsIn(record, from) {
  const cells = Object.fromEntries(DECISION_COLUMNS.map((column) => [column, record[column].trim()]));
  const { synset, literal, ...decision } = { ...cells, label: cells.label.normalize("NFKC").toLowerCase(), from };
  if (cells.label) {
    const problem = problemIn({ synset, literal, ...decision }, cells.label);
    if (problem) throw new Error(`line ${record.row}: ${problem}`);
  } else {
    // The row is undecided whatever its other cells hold, but its note is worth keeping.
    if (!cells.note || !synset || !literal) return [];
    Object.assign(decision, { move_to: "", replace_with: "" });
  }
  // A stray space may be all that tells two of the wordnet's literals apart, so only a new literal loses it.
  const keys = wordnet.keysOf(synset, decision.label === "add" ? literal : record.literal);
  return keys.map((key) => [key, decision]);
}

/** Import all the decisions of these files or none, as one step to undo. Returns what to tell the editor. */
async function importDecisions(files) {
  const arrivals = [];
  const remarks = [];
  const isKnownWord = (word) => wordnet.words.has(wordKey(word));
  for (const file of files) {
    try {
      const records = await readTable(file, data.columns, DECISION_COLUMNS.slice(0, 3), { remarks, isKnownWord });
      arrivals.push(records.flatMap((record) => decisionsIn(record, file.name)));
      const unlabelled = records.find((each) => !each.label.trim() && (each.move_to + each.replace_with).trim());
      if (unlabelled) remarks.push(`Moves or corrections without a label, from line ${unlabelled.row}, are left out.`);
    } catch (error) {
      throw new Error(`Nothing was imported from ${file.name}: ${error.message}.`);
    }
  }
  const decided = new Set(
    arrivals
      .flat()
      .filter(([, decision]) => decision.label)
      .map(([key]) => key),
  );
  const changes = decisions.beside(arrivals.flat().filter(([key]) => belongsInExport(key)));
  decisions.replace(changes, { what: "the import" });
  const conflicts = changes.filter(([key, sides]) => decided.has(key) && sides.length > 1).length;
  const elsewhere = [...decided].filter((key) => !wordnet.items.get(key)?.isQueued).length;
  const fate = data.isSample ? "Not in the sample, and left out" : "Not in this queue, but kept for the export";
  return [
    `Imported ${counted(decided.size, "decision")}.`,
    conflicts && `In conflict, with both sides kept: ${count(conflicts)}.`,
    ...remarks,
    elsewhere && `${fate}: ${count(elsewhere)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
