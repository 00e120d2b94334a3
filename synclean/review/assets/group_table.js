// The group table, out and in. `resuming.py` takes a table up by the same rules.

const TABLE_COLUMNS = {
  id: [],
  word: [],
  group: [],
  label: [],
  synset: [],
  left: [],
  keyword: [],
  right: [],
  confidence: [],
};
const REQUIRED_COLUMNS = ["group", "left", "keyword", "right"];

/** Every line, in input order. */
function groupRows() {
  const rows = [];
  for (const word of words) {
    const arrangement = arrange(word);
    // A group that has lost all its lines leaves no gap in the numbers.
    arrangement.groups
      .filter((group) => group.lines.length)
      .forEach((group, index) => {
        for (const line of group.lines) {
          const confidence = arrangement.confidenceOf(line);
          const cells = { ...group, ...line, word: word.word, group: index + 1, confidence, leaf: line.leafPlace };
          rows[line.place] = data.columns.map((column) => cells[column] ?? "");
        }
      });
  }
  return [data.columns, ...rows.filter(Boolean)];
}

/** For each word that the table has lines of, the edit that takes it up; and how many rows matched a line, and not. */
async function readGroups(file, remarks) {
  const known = new Set(words.flatMap((word) => [word.word, ...word.vocabulary]));
  const table = await readTable(file, TABLE_COLUMNS, REQUIRED_COLUMNS, {
    remarks,
    isKnownWord: (word) => known.has(word),
  });
  const filled = table.filter((row) => row.group.trim());
  const groupIn = (row) => row.group.trim().replace(/^(\d+)[.,]0+$/, "$1");
  const rows = filled.map((row) => ({ ...row, group: groupIn(row), confidence: confidenceIn(row) }));
  const rowsOfWord = collect(rows, (row) => row.word.trim());
  const edits = new Map();
  let matched = 0;
  for (const word of words) {
    const rowOfLine = matchRows(word, [...(rowsOfWord.get(word.word) ?? []), ...(rowsOfWord.get("") ?? [])]);
    matched += rowOfLine.size;
    if (rowOfLine.size) edits.set(word, takingUp(word, rowOfLine));
  }
  return { edits, matched, unmatched: Math.max(0, rows.length - matched) };
}

function confidenceIn({ confidence, row }) {
  if (!confidence.trim()) return null;
  const value = Number(confidence.replace(",", "."));
  if (value >= 0 && value <= 1) return value;
  throw new Error(`line ${row}: a confidence is from 0 to 1 or empty, not “${confidence.slice(0, 40)}”`);
}

/** By their text, since another page may number its lines differently. Ids tell identical lines apart. */
function matchRows(word, rows) {
  const textOf = ({ left, keyword, right }) => [left, keyword, right].join("\0").replace(/\s+/g, "").normalize();
  const rowOfLine = new Map();
  const taken = new Set();
  for (const keyOfLine of [(line) => `${line.id.trim()}\0${textOf(line)}`, textOf]) {
    const waiting = collect(rows.filter((row) => !taken.has(row)).reverse(), keyOfLine);
    for (const line of word.lines.filter((line) => !rowOfLine.has(line))) {
      const row = waiting.get(keyOfLine(line))?.pop();
      if (row) rowOfLine.set(line, row);
      taken.add(row);
    }
  }
  return rowOfLine;
}

/** A line that the table lacks goes where most of its present group goes, and a group that it lacks stays. */
function takingUp(word, rowOfLine) {
  const arrangement = arrange(word);
  const listed = word.lines.filter((line) => rowOfLine.has(line));
  const rowsOfGroup = collect(
    listed.map((line) => rowOfLine.get(line)),
    (row) => row.group,
  );
  const valueOf = (name) => (/^\d+$/.test(name) ? Number(name) : Number.MAX_VALUE);
  const names = [...rowsOfGroup.keys()].sort((one, other) => valueOf(one) - valueOf(other));
  const indexOf = new Map(names.map((name, index) => [name, index]));
  const groups = names.map((name) => ({
    label:
      mostCommon(
        rowsOfGroup
          .get(name)
          .map((row) => row.label.trim())
          .filter(Boolean),
      ) ?? "",
    synset: mostCommon(rowsOfGroup.get(name).map((row) => row.synset.trim())),
  }));
  const votes = collect(listed, arrangement.groupOf);
  for (const group of arrangement.groups.filter((group) => group.lines.length)) {
    if (votes.has(group))
      indexOf.set(group, indexOf.get(mostCommon(votes.get(group).map((line) => rowOfLine.get(line).group))));
    else indexOf.set(group, groups.push({ label: group.label, synset: group.synset }) - 1);
  }
  return {
    type: "takeUp",
    groups,
    groupOfLine: word.lines.map((line) => indexOf.get(rowOfLine.get(line)?.group ?? arrangement.groupOf(line))),
    confidences: word.lines.map((line) => (rowOfLine.has(line) ? rowOfLine.get(line).confidence : line.confidence)),
  };
}
