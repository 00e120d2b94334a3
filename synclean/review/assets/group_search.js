// Searching a word's lines, across the keyword, and showing what was found.

// Next to anything else, such as a comma or a Chinese character, corpora differ in whether they write a space.
const SPACED_LETTER =
  /(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}\p{sc=Tibt}ー])[\p{L}\p{N}\p{M}]/u;

const foldedLetters = new Map();
const wholeText = (line) => `${line.left} ${line.keyword} ${line.right}`;

function phrasePattern(phrase) {
  let [source, last] = ["", undefined];
  for (const [, space, character] of phrase.matchAll(/(\s*)(\S)/gu)) {
    if (last && !(SPACED_LETTER.test(last) && SPACED_LETTER.test(character))) source += "\\s*";
    else if (last && space) source += "\\s+";
    source += `\\u{${character.codePointAt(0).toString(16)}}`;
    last = character;
  }
  return new RegExp(source, "gu");
}

/** The lines that have the query as a phrase, or if none has, all of its words. Null for an empty query. */
function searchLines(word, query) {
  const phrase = searchable(query).trim();
  if (!phrase) return null;
  const find = (phrases) => {
    const patterns = phrases.map(phrasePattern);
    const passes = (line) => {
      line.searchText ??= searchable(wholeText(line));
      return patterns.every((pattern) => line.searchText.search(pattern) >= 0);
    };
    return { patterns, lines: new Set(word.lines.filter(passes)) };
  };
  const asPhrase = find([phrase]);
  return asPhrase.lines.size ? asPhrase : find(phrase.split(/\s+/));
}

/** For each place in the line's whole text, whether the search found it. */
function foundPlaces(line, patterns) {
  const text = wholeText(line);
  // Folding changes lengths, so each folded character remembers where its letter, with any accents, stands.
  let folded = "";
  const spans = [];
  for (const { 0: letter, index } of text.matchAll(/\P{Mn}\p{Mn}*/gu)) {
    if (!foldedLetters.has(letter)) foldedLetters.set(letter, searchable(letter));
    folded += foldedLetters.get(letter);
    while (spans.length < folded.length) spans.push([index, index + letter.length]);
  }
  const found = new Array(text.length).fill(false);
  for (const { 0: hit, index } of patterns.flatMap((pattern) => [...folded.matchAll(pattern)])) {
    found.fill(true, spans[index][0], spans[index + hit.length - 1][1]);
  }
  return found;
}

/** The left context, keyword and right context as content for elements, up to `reach` characters a side. */
function highlighted(line, patterns, reach = Infinity) {
  const text = wholeText(line);
  const found = patterns ? foundPlaces(line, patterns) : [];
  const part = (start, end) => {
    const runs = [];
    for (let from = start, to = start + 1; to <= end; to++) {
      if (to < end && found[to] === found[from]) continue;
      runs.push(found[from] ? el("span", { class: "hit" }, text.slice(from, to)) : text.slice(from, to));
      from = to;
    }
    return runs;
  };
  const [leftEnd, rightStart] = [line.left.length, text.length - line.right.length];
  const [first, last] = [Math.max(0, leftEnd - reach), Math.min(text.length, rightStart + reach)];
  const hidesHit = found.slice(0, first).includes(true) || found.includes(true, last);
  return {
    left: part(first, leftEnd),
    keyword: part(leftEnd + 1, rightStart - 1),
    right: part(rightStart, last),
    hidesHit,
  };
}
