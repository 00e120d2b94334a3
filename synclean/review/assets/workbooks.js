// Excel workbooks, for the files that a page imports: a zip archive of XML files.

/** Stands for a formula whose result the file lacks, because a program and not a spreadsheet saved it last. */
const UNCOMPUTED = "\0";

/** For each file in the archive, a function that unpacks it. */
function zipEntries(bytes) {
  const view = new DataView(bytes.buffer);
  const [short, long] = [(at) => view.getUint16(at, true), (at) => view.getUint32(at, true)];
  let end = bytes.length - 22;
  while (long(end) !== 0x06054b50) end--;
  const entries = new Map();
  for (let at = long(end + 16); long(at) === 0x02014b50; at += 46 + short(at + 28) + short(at + 30) + short(at + 32)) {
    const [isDeflated, size, header] = [short(at + 10) === 8, long(at + 20), long(at + 42)];
    const start = header + 30 + short(header + 26) + short(header + 28);
    const packed = bytes.subarray(start, start + size);
    const name = new TextDecoder().decode(bytes.subarray(at + 46, at + 46 + short(at + 28)));
    entries.set(name, async () => (isDeflated ? inflate(packed, "deflate-raw") : packed));
  }
  return entries;
}

const descendants = (node, name) => [...node.getElementsByTagNameNS("*", name)];

/** The text of a string, without the phonetic guide that Japanese Excel adds. */
const stringIn = (node) =>
  descendants(node, "t")
    .filter((part) => part.parentNode.localName !== "rPh")
    .map((part) => part.textContent)
    .join("");

function cellText(cell, strings) {
  const [type, value] = [cell.getAttribute("t"), descendants(cell, "v")[0]?.textContent ?? ""];
  if (type === "s") return strings[value];
  if (type === "inlineStr") return stringIn(cell);
  if (type === "b") return value === "1" ? "True" : "False";
  return !value && type !== "str" && descendants(cell, "f").length ? UNCOMPUTED : value;
}

function sheetRows(sheet, strings) {
  return descendants(sheet, "row").map((row, place) => {
    const cells = [];
    for (const cell of descendants(row, "c")) {
      const letters = [...(cell.getAttribute("r") ?? "").replace(/\d+/, "")];
      const column = letters.reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0) || cells.length + 1;
      cells[column - 1] = cellText(cell, strings);
    }
    return [Number(row.getAttribute("r") ?? place + 1), Array.from(cells, (cell) => cell ?? "")];
  });
}

/** Each sheet's rows, as [line, cells]. */
async function readSheets(bytes) {
  try {
    const entries = zipEntries(bytes);
    const part = async (name) =>
      new DOMParser().parseFromString(new TextDecoder().decode(await entries.get(name)()), "text/xml");
    const links = descendants(await part("xl/_rels/workbook.xml.rels"), "Relationship");
    const linked = (link) => part(`xl/${link.getAttribute("Target").replace(/^\/xl\//, "")}`);
    const shared = links.find((link) => link.getAttribute("Type").endsWith("/sharedStrings"));
    const hasStrings = shared && [...entries.keys()].some((name) => /sharedStrings/i.test(name));
    const strings = hasStrings ? descendants(await linked(shared), "si").map(stringIn) : [];
    const ids = descendants(await part("xl/workbook.xml"), "sheet").map((sheet) => sheet.getAttribute("r:id"));
    const sheets = await Promise.all(ids.map((id) => linked(links.find((link) => link.getAttribute("Id") === id))));
    return sheets.map((sheet) => sheetRows(sheet, strings));
  } catch {
    throw new Error("the workbook cannot be read");
  }
}
