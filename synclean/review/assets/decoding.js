// Bytes to text, for the files that a page imports. As in `io/decoding.py`, an older encoding must fit the language.

const BROWSER_ENCODINGS = { cp932: "shift_jis", cp949: "euc-kr", big5hkscs: "big5", euc_jis_2004: "euc-jp" };

/** `format` is `gzip` or `deflate-raw`. */
async function inflate(bytes, format) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** UTF-16 and UTF-32 show by their byte-order mark, or else by the zero bytes of the first letter. */
function decodeUnicode(bytes) {
  const start = [...bytes.subarray(0, 4)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (/^(....0000|0000....)$/.test(start)) {
    const view = new DataView(bytes.buffer);
    const pointAt = (_, place) => String.fromCodePoint(view.getUint32(4 * place, start.endsWith("0000")));
    return Array.from({ length: bytes.length / 4 }, pointAt)
      .join("")
      .replace(/^\ufeff/, "");
  }
  if (/^(fffe|..00)/.test(start)) return new TextDecoder("utf-16le").decode(bytes);
  if (/^(feff|00)/.test(start)) return new TextDecoder("utf-16be").decode(bytes);
  return new TextDecoder().decode(bytes);
}

function decodeOlder(bytes, [name, upperHalf]) {
  if (!upperHalf) return new TextDecoder(BROWSER_ENCODINGS[name] ?? name).decode(bytes);
  return Array.from(bytes, (byte) => (byte < 128 ? String.fromCharCode(byte) : upperHalf[byte - 128])).join("");
}

/** Known words count most. Then a sign or a capital inside a word, as in `agrÚable`, tells of a wrong encoding. */
function plausibility(text, isKnownWord) {
  const words = (text.match(/[\p{L}\p{M}]+/gu) ?? []).filter((word) => /[^\0-\x7f]/.test(word));
  const oddities = text.match(/\p{Ll}(?=[^\0-\x7f\p{Ll}\p{M}\p{Zs}’]\p{L})|(?![\0-\x7f])[\p{S}\p{Cc}‚]/gu) ?? [];
  return 2 * words.filter(isKnownWord).length - oddities.length;
}

function decodeText(bytes, { remarks, isKnownWord }) {
  const text = decodeUnicode(bytes);
  if (text.includes("\0") || text.startsWith("PK\x03")) throw new Error("this is not a text file");
  const damaged = text.split("\ufffd").length - 1;
  if (!damaged || new TextEncoder().encode(text).length <= bytes.length) return text;
  // One stray byte in a UTF-8 file must be reported, and not turn every `é` into `Ã©`.
  const isMostlyUtf8 = text.replace(/[\0-\x7f]/g, "").length > 2 * damaged;
  const readings = OLDER_ENCODINGS.map((encoding) => ({ name: encoding[0], text: decodeOlder(bytes, encoding) }))
    .filter((reading) => !isMostlyUtf8 && !reading.text.includes("\ufffd"))
    .map((reading) => ({ ...reading, plausibility: plausibility(reading.text, isKnownWord) }))
    .sort((one, other) => other.plausibility - one.plausibility);
  if (!readings.length) {
    const line = text.slice(0, text.indexOf("\ufffd")).split("\n").length;
    throw new Error(`line ${line}: this is not valid UTF-8 text; save the file as CSV UTF-8`);
  }
  const [word] = readings[0].text.match(/\p{L}*[^\0-\x7f]\p{L}*/u) ?? [""];
  remarks.push(`The file is not in Unicode, and was read as ${readings[0].name}, which gives “${word}”.`);
  return readings[0].text;
}
