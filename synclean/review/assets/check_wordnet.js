// The whole wordnet, and finding things in it as `apply` does.
//
// An item is one literal in one synset. The queue's come with reasons and lines; any other is made on demand.

const QUOTATION_MARK = /["“”]/;
const OFFSET_ID = /^(.*?)(\d{8}-[nvasrb])$/i;
const POS_NAMES = { n: "noun", v: "verb", a: "adjective", r: "adverb" };

const pairKey = (synset, literal) => `${synset}\t${literal}`;
const splitKey = (key) => [key.slice(0, key.indexOf("\t")), key.slice(key.indexOf("\t") + 1)];

/** Equal for the usual spellings of one id: `9213565-n`, `09213565n` and `n#09213565`; a satellite's `-s` and `-a`. */
function idKey(id) {
  return id
    .trim()
    .toLowerCase()
    .replace(/^([nvasr])[-_.#:]?(\d{6,8})$/, "$2-$1")
    .replace(/^(\d{4,7})(?=[-_.#:][nvasrb]$)/, (digits) => digits.padStart(8, "0"))
    .replace(/(\d{8})[-_.#:]?([nvasrb])$/, (_, digits, pos) => `${digits}-${{ s: "a", b: "r" }[pos] ?? pos}`);
}

/** Equal for two ways to type one literal. Case and accents count. */
const spellingKey = (literal) =>
  literal
    .normalize("NFC")
    .replace(/[\s_]+/g, " ")
    .trim()
    .replace(/[’‘ʼ]/g, "'")
    .replace(/["“”]/g, "");

/** Equal for the spellings of one word, such as `Terre` and `terre`. */
const wordKey = (literal) => spellingKey(literal).toLowerCase();

const wordnet = {
  synsets: [],
  byId: new Map(),
  items: new Map(),
  byWord: null,

  async unpack() {
    const text = atob(data.wordnet);
    const bytes = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
    const synsets = JSON.parse(new TextDecoder().decode(await inflate(bytes, "gzip")));
    this.synsets = synsets.map(([id, pos, ili, sourceWords, gloss, literals]) => {
      const members = literals.map(([literal, verdict, percent, otherId]) => {
        return { id: otherId || id, literal, verdict, score: percent === null ? null : percent / 100 };
      });
      return { id, pos, ili, sourceWords, gloss, members };
    });
    // A synset also goes by its ILI, and by its offset without the wordnet's prefix.
    for (const synset of this.synsets) {
      for (const name of [synset.ili, OFFSET_ID.exec(synset.id)?.[2]])
        if (name && name !== synset.id) this.byId.set(idKey(name), synset);
    }
    for (const synset of this.synsets) this.byId.set(idKey(synset.id), synset);
    for (const item of data.items) {
      const synset = this.synsets[item.synsetNumber];
      Object.assign(item, { key: pairKey(item.id, item.literal), synset, tree: data.trees[item.synsetNumber] });
      this.items.set(item.key, Object.assign(item, { isQueued: true }));
    }
  },

  /** The synset with this id or ILI, if the wordnet has it. */
  synset(id) {
    return this.byId.get(idKey(id));
  },

  /** The members that a table's spelling stands for. Quotation marks get lost on the way, but are never added. */
  membersSpelt(synset, written) {
    const exact = synset.members.filter(({ literal }) => literal === written);
    if (exact.length) return exact;
    const mayBeRetyped = (literal) => QUOTATION_MARK.test(literal) || !QUOTATION_MARK.test(written);
    return synset.members.filter(
      ({ literal }) => mayBeRetyped(literal) && spellingKey(literal) === spellingKey(written),
    );
  },

  has(synset, literal) {
    return Boolean(synset) && this.membersSpelt(synset, literal).length > 0;
  },

  /** The keys of the pairs that a table's row is about, in the wordnet's own spelling where it has them. */
  keysOf(id, literal) {
    const synset = this.synset(id);
    const members = synset ? this.membersSpelt(synset, literal) : [];
    if (!members.length) return [pairKey(synset?.id ?? id, literal)];
    return [...new Set(members.map((member) => pairKey(member.id, member.literal)))];
  },

  /** The item of any pair. One that the wordnet lacks, such as a literal to add, has no verdict. */
  item(key) {
    if (!this.items.has(key)) {
      const [id, literal] = splitKey(key);
      const synset = this.synset(id) ?? { id, pos: "", sourceWords: [], gloss: "", members: [] };
      const { verdict = "", score = null } = synset.members.find((member) => member.literal === literal) ?? {};
      const unexplained = { reason: "", kind: "", form: "", suggestion: "", betterId: "", occurrences: null };
      this.items.set(key, { key, id, literal, synset, verdict, score, ...unexplained });
    }
    return this.items.get(key);
  },

  /** The keys of every word's senses, by `wordKey`. */
  get words() {
    if (!this.byWord) {
      this.byWord = new Map();
      for (const { id, literal } of this.synsets.flatMap((synset) => synset.members)) {
        const word = wordKey(literal);
        if (!this.byWord.has(word)) this.byWord.set(word, new Set());
        this.byWord.get(word).add(pairKey(id, literal));
      }
    }
    return this.byWord;
  },

  /** All the senses of a word, best first. */
  senses(literal) {
    const items = [...(this.words.get(wordKey(literal)) ?? [])].map((key) => this.item(key));
    return items.sort((one, other) => (one.score ?? 2) - (other.score ?? 2));
  },
};

/** 0 if a text is the query, then 1 if it has it as a word, 2 if it starts with it, 3 if it holds it; else Infinity. */
function closeness(text, query) {
  if (!text.includes(query)) return Infinity;
  if (text === query) return 0;
  if (text.length > query.length + 1 && ` ${text.replace(/[-',;()]/g, " ")} `.includes(` ${query} `)) return 1;
  return text.startsWith(query) ? 2 : 3;
}

/**
 * The things that hold all the words of a query, closest first: by their own words or id, then by the source's words,
 * then by the rest. `textsOf(thing)` gives { words, ids, sourceWords, rest }, in this order.
 */
function searchThrough(things, typed, textsOf) {
  const query = searchable(typed).trim().replace(/\s+/g, " ");
  if (!query) return things;
  const terms = query.split(" ");
  const found = [];
  for (const thing of things) {
    thing.searchText ??= searchable(Object.values(textsOf(thing)).flat().join("\n"));
    if (!terms.every((term) => thing.searchText.includes(term))) continue;
    const { words, ids, sourceWords } = textsOf(thing);
    const lines = thing.searchText.split("\n");
    const best = (texts) => Math.min(...texts.map((text) => closeness(text.trim(), query)));
    const ranks = [
      best(lines.splice(0, words.length + ids.length)),
      best(lines.splice(0, sourceWords.length)) + 1.5,
      5,
    ];
    // Accents tell words apart, so `côte` comes before `côté` for whoever types it so.
    if (ranks[0] === 0 && words.some((word) => wordKey(word) === wordKey(typed))) ranks.push(-1);
    found.push([Math.min(...ranks), thing]);
  }
  return found.sort(([one], [other]) => one - other).map(([, thing]) => thing);
}
