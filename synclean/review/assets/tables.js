// Tables out and in, by the same rules as synclean's own tables.

const NEEDS_APOSTROPHE = /^(?:[\t\r\n]|\s*[=+\-@'＝＋－＠])/;
const BROWSER_ENCODINGS = { cp874: "windows-874", cp932: "shift_jis", cp949: "euc-kr" };

/** Keep a spreadsheet from running the cell as a formula. */
const asText = (cell) => (NEEDS_APOSTROPHE.test(cell) ? `'${cell}` : cell);
const fromText = (cell) => (cell[0] === "'" && NEEDS_APOSTROPHE.test(cell.slice(1)) ? cell.slice(1) : cell);

function downloadTable(name, rows) {
  const quoted = (cell) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = rows.map((row) => `${row.map((cell) => quoted(asText(String(cell)))).join(",")}\r\n`);
  // Without the byte-order mark Excel misreads accents.
  const href = URL.createObjectURL(new Blob(["\ufeff", lines.join("")], { type: "text/csv;charset=utf-8" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function decodeTable(bytes, olderEncoding) {
  if (bytes[0] === 0x50 && bytes[1] === 0x4b) throw new Error("this is a workbook; save it as CSV first");
  const marked = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[bytes[0] * 256 + bytes[1]];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    if (!olderEncoding) throw new Error("this is not UTF-8 text; save it as CSV UTF-8");
    return new TextDecoder(BROWSER_ENCODINGS[olderEncoding] ?? olderEncoding).decode(bytes);
  }
}

function splitRows(text, separator) {
  const cell = new RegExp(` *"((?:[^"]|"")*)"(?=[${separator}\\n]|$)|[^${separator}\\n]*`, "y");
  const rows = [[]];
  for (let position = 0; position < text.length; position = cell.lastIndex + 1) {
    cell.lastIndex = position;
    const [whole, quoted] = cell.exec(text);
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? whole);
    if (text[cell.lastIndex] === "\n") rows.push([]);
  }
  return rows;
}

/**
 * The rows under the header that names the `required` columns: each an object by column name, with its `row`.
 * `columns` has the other names of each column.
 */
function readTable(bytes, columns, required, olderEncoding) {
  const text = decodeTable(bytes, olderEncoding).replace(/\r\n?/g, "\n");
  const columnName = (cell) => cell.trim().toLowerCase().replace(/[\s-]+/g, "_");
  const nameOf = (column, names) => [column, ...columns[column]].find((name) => names.includes(name));
  for (const separator of ["\t", ",", ";", "|"]) {
    const rows = splitRows(text, separator);
    const header = rows.findIndex((cells) => required.every((column) => nameOf(column, cells.map(columnName))));
    if (header < 0) continue;
    const names = rows[header].map(columnName);
    const places = Object.keys(columns).map((column) => [column, names.indexOf(nameOf(column, names))]);
    const twice = places.find(([, place]) => place >= 0 && names.lastIndexOf(names[place]) > place);
    if (twice) throw new Error(`the header has more than one column ${names[twice[1]]}; keep one`);
    return rows.slice(header + 1).flatMap((cells, place) => {
      const row = header + place + 2;
      if (cells.slice(names.length).join("").trim()) throw new Error(`row ${row} has more cells than the header`);
      if (cells.map(columnName).join() === names.join()) return [];
      return [{ ...Object.fromEntries(places.map(([column, place]) => [column, fromText(cells[place] ?? "")])), row }];
    });
  }
  throw new Error(`no header row names the columns ${required.join(", ")}`);
}
