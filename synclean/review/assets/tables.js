// Tables out and in, by the rules of `io/tables`.

const NEEDS_APOSTROPHE = /^(?:[\t\r\n]|\s*[=+\-@'＝＋－＠])/;
const SEPARATORS = ["\t", ",", ";", "|"];
const ROWS_ABOVE_HEADER = 100;

/** Keep a spreadsheet from running the cell as a formula. */
const asText = (cell) => (NEEDS_APOSTROPHE.test(cell) ? `'${cell}` : cell);
const fromText = (cell) => (cell[0] === "'" && NEEDS_APOSTROPHE.test(cell.slice(1)) ? cell.slice(1) : cell);

function downloadTable(name, rows) {
  const quoted = (cell) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = rows.map((row) => `${row.map((cell) => quoted(asText(String(cell)))).join(",")}\r\n`);
  // Without the byte-order mark Excel misreads accents.
  downloadText(name, `\ufeff${lines.join("")}`, "text/csv;charset=utf-8");
}

function downloadText(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const occurrences = (text, part) => text.split(part).length - 1;

/** The rows of a text as [line, cells]. It throws where a quoted cell does not end at a separator. */
function* splitRows(text, separator, hasQuotes) {
  // A table may be typed as `a, "b"`, with a space after each separator.
  const isSpaced = separator !== "\t" && occurrences(text, `${separator} `) > 0.9 * occurrences(text, separator);
  const endOfCell = new RegExp(`[${separator}\\n]|$`, "g");
  let [line, cells] = [1, []];
  for (let start = 0, rowStart = 0; start <= text.length; start = endOfCell.lastIndex + 1) {
    while (isSpaced && text[start] === " ") start++;
    const isQuoted = hasQuotes && text[start] === '"';
    let closing = isQuoted ? text.indexOf('"', start + 1) : start - 1;
    while (isQuoted && closing >= 0 && text[closing + 1] === '"') closing = text.indexOf('"', closing + 2);
    endOfCell.lastIndex = closing + 1;
    const end = (endOfCell.lastIndex = endOfCell.exec(text).index);
    if (isQuoted && (closing < 0 || end !== closing + 1)) {
      throw new Error(
        `line ${line}: a quotation mark is unbalanced; enclose the whole cell in "…" and double those inside it`,
      );
    }
    cells.push(isQuoted ? text.slice(start + 1, closing).replaceAll('""', '"') : text.slice(start, end));
    if (text[end] === separator) continue;
    yield [line, cells];
    [line, cells, rowStart] = [line + occurrences(text.slice(rowStart, end + 1), "\n"), [], end + 1];
  }
}

/** Tab-separated files come both quoted and raw, and in a raw one a cell may start with a quotation mark. */
function hasQuotedCells(text, separator) {
  if (separator !== "\t") return true;
  try {
    const swallowsRows = [...splitRows(text, "\t", true)].some(([, cells]) =>
      cells.some((cell) => /\n[^\t\n]+\t/.test(cell)),
    );
    return (
      !swallowsRows ||
      new Set(
        text
          .split("\n")
          .filter(Boolean)
          .map((line) => occurrences(line, "\t")),
      ).size > 1
    );
  } catch {
    return false;
  }
}

/** `Move to` and `"move-to"` are `move_to`. */
const columnName = (cell) =>
  cell
    .trim()
    .replace(/^["#*:]+|["#*:]+$/g, "")
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");

/** Where each of our columns is among a header's names: -1 if it is missing. */
function placesIn(names, columns) {
  const placeOf = (column) =>
    names.indexOf([column, ...columns[column]].map(columnName).find((name) => names.includes(name)));
  return Object.fromEntries(Object.keys(columns).map((column) => [column, placeOf(column)]));
}

/** Consume the rows up to the one that names all `required` columns. */
function findHeader(rows, columns, required) {
  try {
    for (let tried = 0, row; tried < ROWS_ABOVE_HEADER && (row = rows.next().value); tried++) {
      const names = row[1].map(columnName);
      const places = placesIn(names, columns);
      if (required.every((column) => places[column] >= 0)) return { names, places, line: row[0] };
    }
  } catch {
    // Quotes that are broken for this separator may be sound for the next.
  }
  return null;
}

function recordOf(cells, places, row) {
  if (Object.values(places).some((place) => cells[place] === UNCOMPUTED)) {
    throw new Error(`line ${row}: a formula has no stored result; open the workbook in a spreadsheet and save it`);
  }
  return {
    ...Object.fromEntries(Object.entries(places).map(([column, place]) => [column, fromText(cells[place] ?? "")])),
    row,
  };
}

/** The rows that hold something. Files joined end to end repeat the header. */
function recordsUnder({ names, places, line }, rows, isWorkbook) {
  const twice = Object.values(places).find((place) => place >= 0 && names.lastIndexOf(names[place]) > place);
  if (twice !== undefined)
    throw new Error(`line ${line}: the header has more than one column ${names[twice]}; keep one`);
  return [...rows].flatMap(([row, cells]) => {
    if (!isWorkbook && cells.slice(names.length).join("").trim()) {
      throw new Error(`line ${row}: this row has more cells than the header; quote a cell that holds the separator`);
    }
    const isHeader = names.every((name, place) => columnName(cells[place] ?? "") === name);
    return isHeader || !cells.join("").trim() ? [] : [recordOf(cells, places, row)];
  });
}

function jsonRecords(text, columns, required) {
  const named = new Set();
  const records = text.split("\n").flatMap((source, place) => {
    if (!source.trim()) return [];
    let object;
    try {
      object = JSON.parse(source);
    } catch {
      throw new Error(`line ${place + 1}: this is not valid JSON; write one object a line`);
    }
    if (!(object instanceof Object) || Array.isArray(object))
      throw new Error(`line ${place + 1}: expected one JSON object a line`);
    const places = placesIn(Object.keys(object).map(columnName), columns);
    for (const column of required) if (places[column] >= 0) named.add(column);
    return [
      recordOf(
        Object.values(object).map((value) => [value].flat().join(" ")),
        places,
        place + 1,
      ),
    ];
  });
  return named.size === required.length ? records : null;
}

async function findTable(file, columns, required, options) {
  const name = file.name.toLowerCase().replace(/\.gz$/, "");
  if (/\.(xls|xlsb|ods|numbers)$/.test(name))
    throw new Error("this kind of spreadsheet cannot be read; save it as .xlsx or CSV");
  if (/\.(xz|bz2|zst)$/.test(name)) throw new Error("a browser cannot unpack this; unpack it first");
  let bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) bytes = await inflate(bytes, "gzip");
  if (/\.xls[xm]$/.test(name)) {
    const sheets = (await readSheets(bytes)).map((sheet) => sheet.values());
    const [first, ...others] = sheets
      .map((rows) => [findHeader(rows, columns, required), rows])
      .filter(([header]) => header);
    if (others.length) options.remarks.push(`Only sheet ${sheets.indexOf(first[1]) + 1} of ${file.name} is read.`);
    return first && recordsUnder(...first, true);
  }
  const text = decodeText(bytes, options).replace(/\r\n?/g, "\n");
  if (!text.trim()) throw new Error("the file is empty");
  if (name.endsWith(".jsonl")) return jsonRecords(text, columns, required);
  for (const separator of SEPARATORS) {
    const rows = splitRows(text, separator, hasQuotedCells(text, separator));
    const header = findHeader(rows, columns, required);
    if (header) return recordsUnder(header, rows, false);
  }
  return null;
}

/**
 * The rows of a chosen File under the header that names the `required` columns: each an object by column name, with its
 * line as `row`. `columns` has the other names of each column. `remarks` takes what the reader noticed, and
 * `isKnownWord(word)` helps it to tell the encoding of a file that is not in Unicode.
 */
async function readTable(file, columns, required, { remarks = [], isKnownWord = () => false } = {}) {
  const records = await findTable(file, columns, required, { remarks, isKnownWord });
  if (!records) throw new Error(`no header row names the columns ${required.join(", ")}`);
  return records;
}
