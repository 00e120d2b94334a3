"""One small wordnet in every format, and writers that put any synsets into each."""

import csv
import io
import json
import re
from xml.sax.saxutils import escape, quoteattr

import openpyxl
from hypothesis import strategies as st

import synclean
from support import ROOT

SAMPLES = ROOT / "tests/fixtures/wordnets"
PREFIXES = {
    "small.tab": "",
    "small.csv": "",
    "lists.tsv": "",
    "lines.txt": "",
    "small.jsonl": "",
    "visdic.xml": "eng-30-",
    "lmf.xml": "petit-",
}
SMALL = {
    "01123148-a": ["bon", "agreable"],
    "08420278-n": ["établissement de crédit"],
    "09213565-n": ["rive", "banque"],
    "09443453-n": ["point d'eau", "ressort"],
}


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def contents(source, lang=""):
    """The literals of each synset that has some, by its id without a prefix."""
    synsets = synclean.load_wordnet(source, lang).synsets
    return {re.sub(r"^.*(?=\d{8})", "", synset.id): list(synset.literals) for synset in synsets if synset.literals}


def lmf_faults(path):
    """What `wn` finds wrong with a file, by code, and `dangling` for ids that it refers to and lacks."""
    from wn import lmf, validate

    lexicons = lmf.load(path, progress_handler=None)["lexicons"]
    report = validate.validate(lexicons[0], progress_handler=None)
    faults = {code: set(check["items"]) for code, check in report.items() if check["items"]}
    text = path.read_text("utf-8")
    named = " ".join(re.findall(r' (?:members|senses|sourceSense|target)="([^"]*)"', text)).split()
    if dangling := set(named) - set(re.findall(r' id="([^"]*)"', text)):
        faults["dangling"] = dangling
    senses = [sense for entry in lexicons[0]["entries"] for sense in entry.get("senses", ())]
    for synset in lexicons[0]["synsets"]:
        if sorted(synset.get("members", ())) != sorted(s["id"] for s in senses if s["synset"] == synset["id"]):
            faults.setdefault("members", set()).add(synset["id"])
    return faults


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def delimited(rows, **options):
    csv.writer(text := io.StringIO(), **options).writerows(rows)
    return text.getvalue()


def _pairs(synsets):
    return [(synset, literal) for synset, literals in synsets.items() for literal in literals]


def _lmf(synsets):
    senses = {pair: f"s{number}" for number, pair in enumerate(_pairs(synsets))}
    ids, entries = list(senses.values()), {}
    for place, ((synset, literal), sense) in enumerate(senses.items()):
        others = {ids[place - 1], ids[(place + 1) % len(ids)]} - {sense}
        links = "".join(f'<SenseRelation relType="derivation" target="{other}"/>' for other in sorted(others))
        entries.setdefault((literal, synset[-1]), []).append(f'<Sense id="{sense}" synset="{synset}">{links}</Sense>')
    body = [
        f'<LexicalEntry id="e{number}"><Lemma writtenForm={quoteattr(literal)} partOfSpeech="{pos}"/>'
        f"{''.join(members)}</LexicalEntry>\n"
        for number, ((literal, pos), members) in enumerate(entries.items())
    ]
    for synset, literals in synsets.items():
        members = " ".join(senses[synset, literal] for literal in literals)
        body.append(f'<Synset id="{synset}" ili="" partOfSpeech="{synset[-1]}" members="{members}"/>\n')
    return "".join([*sample("lmf.xml").splitlines(keepends=True)[:4], *body, "</Lexicon></LexicalResource>\n"])


def _debvisdic(synsets):
    lines = []
    for synset, literals in synsets.items():
        members = "".join(f"<LITERAL>{escape(literal)}<SENSE>1</SENSE></LITERAL>" for literal in literals)
        lines.append(f"<SYNSET><ID>{synset}</ID><SYNONYM>{members}</SYNONYM></SYNSET>\n")
    return f"<WN>\n{''.join(lines)}</WN>\n"


def _id_once(synsets):
    rows = [(synset if literal == synsets[synset][0] else "", literal) for synset, literal in _pairs(synsets)]
    return [("synset", "literal"), *rows]


WRITERS = {
    "w.tab": lambda synsets: "".join(f"{synset}\tfra:lemma\t{literal}\n" for synset, literal in _pairs(synsets)),
    "lmf.xml": _lmf,
    "visdic.xml": _debvisdic,
    "w.jsonl": lambda synsets: "".join(json.dumps({"id": k, "literals": v}) + "\n" for k, v in synsets.items()),
    "w.csv": lambda synsets: delimited([("synset", "literal"), *_pairs(synsets)]),
    "w.tsv": lambda synsets: delimited([("synset", "literal"), *_pairs(synsets)], delimiter="\t"),
    "once.csv": lambda synsets: delimited(_id_once(synsets), delimiter=";", quoting=csv.QUOTE_ALL),
    "lists.csv": lambda synsets: delimited([("id", "literals"), *((k, "; ".join(v)) for k, v in synsets.items())]),
    "wide.csv": lambda synsets: delimited([(k, *v) for k, v in synsets.items()]),
    "once.xlsx": lambda synsets: workbook([["Notes"]], _id_once(synsets)),
    "wide.xlsx": lambda synsets: workbook([(k, *v) for k, v in synsets.items()]),
}

# Few of each, so that a move or correction often meets what is already there.
IDS = ["00000001-n", "00000002-n", "00000003-v", "00000004-a"]
WORDS = ["eau", "Eau", "été", "ete", "l'eau douce", 'dit "oui" bas', "R&D <b>", "银行", "مَصْرِف", "-ment"]
wordnets = st.dictionaries(
    st.sampled_from(IDS), st.lists(st.sampled_from(WORDS), min_size=1, max_size=4, unique=True), min_size=1
)
