// The decisions on a check's literals. Each is [label, move_to, replace_with], under the key of its pair.

const DECISION_COLUMNS = Object.keys(data.columns);
const SKIPPED = ["", "", ""];
const QUOTATION_MARK = /["“”]/;

const pairKey = (synset, literal) => `${synset}\t${literal}`;
const decisions = new SavedMap(() => refresh());
for (const item of data.items) item.key = pairKey(item.id, item.literal);

/** `open`, `skipped`, `right`, `wrong`, `moved` or `corrected`. */
function outcomeOf(key) {
  const decision = decisions.get(key);
  if (!decision) return "open";
  const [label, moveTo, replaceWith] = decision;
  return moveTo ? "moved" : replaceWith ? "corrected" : label || "skipped";
}

const isDecided = (item) => Boolean(decisions.get(item.key)?.[0]);

/** The queue's decisions, then imported ones on other literals, then those that the report was made with. */
function exportDecisions() {
  const rows = new Map();
  const add = (key, decision) => {
    const tab = key.indexOf("\t");
    if (decision?.[0] && !rows.has(key)) rows.set(key, [key.slice(0, tab), key.slice(tab + 1), ...decision]);
  };
  for (const item of data.items) add(item.key, decisions.get(item.key));
  for (const [key, decision] of decisions.entries()) add(key, decision);
  for (const [synset, literal, ...decision] of data.earlier) add(pairKey(synset, literal), decision);
  downloadTable("decisions.csv", [DECISION_COLUMNS, ...rows.values()]);
  say(`Exported ${counted(rows.size, "decision")} as decisions.csv.`);
}

/** Equal for two spellings of one pair, as `pair_key` is in Python. */
function looseKey(synset, literal) {
  const id = synset.trim().toLowerCase().replace(/(\d{8})-s$/, "$1-a").replace(/(\d{8})-b$/, "$1-r");
  const spelling = literal.normalize("NFC").replace(/[\s_]+/g, " ").trim();
  return pairKey(id, spelling.replace(/[’‘ʼ]/g, "'").replace(/["“”]/g, ""));
}

function decisionIn(record) {
  const label = record.label.normalize("NFKC").toLowerCase();
  const decision = [label, record.move_to, record.replace_with].map((cell) => cell.trim());
  const problem =
    (!["right", "wrong"].includes(decision[0]) && `“${record.label}” is no label; write right or wrong`) ||
    (!(record.synset.trim() && record.literal.trim()) && "a decision needs both a synset and a literal") ||
    (decision[0] === "right" && decision[1] && "a literal that is right cannot have move_to");
  if (problem) throw new Error(`row ${record.row}: ${problem}`);
  return decision;
}

/** All of a table's decisions or none, as one step to undo. */
function importDecisions(bytes) {
  const records = readTable(bytes, data.columns, DECISION_COLUMNS.slice(0, 3), data.olderEncodings[0]);
  const exact = new Set(data.items.map((item) => item.key));
  const loose = new Map(data.items.map((item) => [looseKey(item.id, item.literal), item.key]));
  const imported = new Map();
  for (const record of records.filter((each) => each.label.trim())) {
    const written = pairKey(record.synset.trim(), record.literal);
    const alike = loose.get(looseKey(record.synset, record.literal)) ?? written;
    const gainedMarks = QUOTATION_MARK.test(written) && !QUOTATION_MARK.test(alike); // as `_may_be_retyped` in Python
    const key = exact.has(written) || gainedMarks ? written : alike;
    const decision = decisionIn(record);
    if (imported.has(key) && imported.get(key).join("\t") !== decision.join("\t")) {
      throw new Error(`row ${record.row}: an earlier row decides otherwise on “${record.literal}”`);
    }
    imported.set(key, decision);
  }
  const pairs = [...imported];
  const elsewhere = pairs.filter(([key]) => !exact.has(key)).length;
  const replaced = pairs.filter(([key, now]) => decisions.get(key)?.[0] && `${decisions.get(key)}` !== `${now}`).length;
  const unlabelled = records.filter((each) => !each.label.trim() && (each.move_to + each.replace_with).trim());
  decisions.update(pairs, null);
  say(
    `Imported ${counted(pairs.length, "decision")}.`,
    replaced ? ` ${count(replaced)} replaced yours; Undo takes the import back.` : "",
    unlabelled.length ? ` Moves or corrections without a label, from row ${unlabelled[0].row}, are left out.` : "",
    elsewhere ? ` Not on this page, but kept for the export: ${count(elsewhere)}.` : "",
  );
}
