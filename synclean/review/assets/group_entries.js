// Draft entries from the groups as they are now. They are those of `synclean/grouping/entries/`, byte for byte.

function draftEntry(word) {
  const arrangement = arrange(word);
  const senses = arrangement.groups
    .filter((group) => group.lines.length)
    .map((group, index) => {
      const { label, lines, synset, gloss, kind, phrase, collocates } = group;
      const examples = bestExamples(arrangement, group);
      return { group: index + 1, label, lines: lines.length, synset, gloss, kind, phrase, collocates, examples };
    });
  senses.sort((one, other) => other.lines - one.lines);
  return { word: word.lemma, pos: word.pos, lines: word.lines.length, senses };
}

function bestExamples(arrangement, group) {
  const { perSense, forConfidence, forCollocate, unknownConfidence } = data.examples;
  const isCollocate = (number) => group.collocates.includes(arrangement.word.vocabulary[number]);
  const rated = group.lines.map((line) => {
    const points = line.quality + forConfidence * (arrangement.confidenceOf(line) ?? unknownConfidence);
    return { line, points: points + (line.collocates.some(isCollocate) ? forCollocate : 0) };
  });
  const byText = new Map();
  for (const { line } of rated.sort((one, other) => other.points - one.points)) {
    // The lengths count characters as Python does, which `slice` on a string would not.
    const left = line.quotedLeft ? [...line.left].slice(-line.quotedLeft).join("") + line.spaceBefore : "";
    const right = line.quotedRight ? line.spaceAfter + [...line.right].slice(0, line.quotedRight).join("") : "";
    const { id, keyword, file } = line;
    if (!byText.has(left + keyword + right)) byText.set(left + keyword + right, { id, left, keyword, right, file });
    if (byText.size === perSense) break;
  }
  return [...byText.values()];
}

const entriesAsJson = (entries) => `${JSON.stringify({ ...data.jsonHeader, lang: data.lang, entries }, null, 2)}\n`;

function entriesAsTei(entries) {
  const lang = xmlText(data.lang || "und");
  const rows = entries.flatMap((entry, index) => teiEntry(entry, `entry-${index + 1}`, lang));
  const parts = { lang, entries: rows.map((row) => `      ${row}`).join("\n") };
  return data.teiDocument.replace(/\{(\w+)\}/g, (_, name) => parts[name]);
}

function teiEntry({ word, pos, lines, senses }, name, lang) {
  return [
    `<entry xml:id="${name}" xml:lang="${lang}" type="mainEntry">`,
    `  <form type="lemma"><orth>${xmlText(word)}</orth></form>`,
    pos && `  <gramGrp><gram type="pos" xml:lang="en">${data.partsOfSpeech[pos]}</gram></gramGrp>`,
    senses.map((sense, index) => [
      `  <sense xml:id="${name}.${index + 1}" n="${index + 1}">`,
      teiSense(sense, lines).map((row) => `    ${row}`),
      "  </sense>",
    ]),
    "</entry>",
  ]
    .flat(3)
    .filter(Boolean);
}

function teiSense({ label, lines, synset, gloss, kind, phrase, collocates, examples }, allLines) {
  const grams = collocates.map((collocate) => `  <gram type="collocate">${xmlText(collocate)}</gram>`);
  return [
    phrase && `<form type="phrase"><orth>${xmlText(phrase)}</orth></form>`,
    `<gloss>${xmlText(label)}</gloss>`,
    `<usg type="frequency">${lines}/${allLines}</usg>`,
    kind && `<usg type="hint" xml:lang="en">${xmlText(kind)}</usg>`,
    gloss && `<def xml:lang="und">${xmlText(gloss)}</def>`,
    synset && `<xr type="related" subtype="synset"><ref type="sense">${xmlText(synset)}</ref></xr>`,
    grams.length && ["<gramGrp>", grams, "</gramGrp>"],
    examples.map(({ id, left, keyword, right, file }) => [
      `<cit type="example" n="${xmlText(id)}">`,
      `  <quote>${xmlText(left)}<hi>${xmlText(keyword)}</hi>${xmlText(right)}</quote>`,
      file && `  <bibl><title>${xmlText(file)}</title></bibl>`,
      "</cit>",
    ]),
  ]
    .flat(2)
    .filter(Boolean);
}

function xmlText(text) {
  const escapes = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  return text.replace(/[&<>"\0-\x08\v\f\x0e-\x1f\p{Cs}\ufffe\uffff]/gu, (character) => escapes[character] ?? " ");
}
