"""Small stand-ins for NLTK's three packages, laid out as the real ones are."""

import zipfile

_LICENCE = "  1 WordNet 3.0 Copyright 2006 by nobody.  \n"


def _tab(name, lang, words):
    rows = "".join(f"{synset}\t{lang}:lemma\t{word}\n" for synset, word in words)
    return f"# {name}\t{lang}\thttp://example.org/\tCC BY-SA\n{rows}"


def _many(word):
    return [("09213565-n", word), *((f"{offset:08d}-n", f"{word}{offset}") for offset in range(1, 50))]


PACKAGES = {
    "wordnet": {
        "data.noun": _LICENCE
        + "09213565 17 n 02 bank 1 River_bank 0 002 @ 09437454 n 0000 + 01587705 v 0101 | "
        + 'sloping land; by water; "on the bank"; "down; the bank"- Anon  \n'
        + "09437454 17 n 01 slope 0 001 ~ 09213565 n 0000 | raised land  \n",
        "data.verb": _LICENCE + "01587705 35 v 01 bank 0 001 + 09213565 n 0101 01 + 08 00 | enclose with a bank  \n",
        "data.adj": _LICENCE + "00014358 00 s 01 galore(ip) 0 000 | in plenty  \n",
        "data.adv": _LICENCE + "00001740 02 r 01 a_cappella 0 000 | unaccompanied  \n",
        "index.sense": "a_cappella%4:02:00:: 00001740 1 0\nbank%1:17:01:: 09213565 1 25\nbank%2:35:00:: 01587705 2 0\n"
        "galore%5:00:00:abundant:00 00014358 2 0\nriver_bank%1:17:00:: 09213565 3 1\nslope%1:17:00:: 09437454 1 9\n",
        "lexnames": "00\tadj.all\t3\n02\tadv.all\t4\n17\tnoun.object\t1\n35\tverb.contact\t2\n",
        "LICENSE": "Free to use.\n",
    },
    "omw-1.4": {
        "fra/wn-data-fra.tab": _tab("WOLF", "fra", [("09213565-n", "rive")]),
        "ita/wn-data-ita.tab": _tab("MultiWordNet", "ita", [("09213565-n", "riva")]),
        "iwn/wn-data-ita.tab": _tab("ItalWordnet", "ita", [("09213565-n", "sponda")]),
        "arb/wn-nodia-arb.tab": _tab("Arabic", "arb", [("09213565-n", "ضفة")]),
        "README": "Many wordnets.\n",
    },
    "extended_omw": {
        "wikt/wn-wikt-deu.tab": _tab("Wiktionary", "deu", _many("Ufer")),
        "wikt/wn-wikt-eng.tab": _tab("Wiktionary", "eng", _many("bank")),
        "wikt/wn-wikt-ajg.tab": _tab("Wiktionary", "ajg", [("09213565-n", "to")]),
        "cldr/wn-cldr-deu.tab": _tab("cldr", "deu", _many("Afar")),
    },
}
REFERENCES = ["omw-fr", "omw-it", "omw-iwn", "wiktionary-deu"]


def install(folder, zipped):
    """Put the packages into a folder of NLTK data."""
    (folder / "corpora").mkdir(parents=True, exist_ok=True)
    for name, files in PACKAGES.items():
        with zipfile.ZipFile(path := folder / "corpora" / f"{name}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for file, text in files.items():
                archive.writestr(f"{name}/{file}", text)
            if not zipped:
                archive.extractall(path.parent)
        if not zipped:
            path.unlink()
