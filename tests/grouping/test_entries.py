"""Draft entries, and the examples that they quote."""

import json
from dataclasses import replace

import pytest
from lxml import etree

from synclean.concordance.model import Line
from synclean.errors import InputError
from synclean.grouping.entries.drafting import draft_entries
from synclean.grouping.entries.examples import quote, spaces_around
from synclean.grouping.entries.writing import write_entries
from synclean.grouping.results import Group, GroupedLine, GroupResult, WordGroups
from synclean.numeric.dendrogram import Dendrogram, Merge

NAMESPACES = {"t": "http://www.tei-c.org/ns/1.0"}
MONEY = [
    ("and then, with 25 % of it, to the", "where nobody had", 1.0),
    ("It rained. She asked the", "for a loan. He waited.", 0.9),
    ("It rained. She asked the", "for a loan. They left.", 0.9),
    ("We walked past the old", "on Monday.", 0.9),
    ("We sat down near the", "on Monday.", 0.2),
    ("The", ".", 0.9),
]


def grouping(lang="en"):
    lines = [GroupedLine(Line("<a> & \x01", "bank", '"b"', 'r"1', "bank.n"), 1, 1, 1.0, "R&D.txt")]
    for number, (left, right, confidence) in enumerate(MONEY, 1):
        lines.append(GroupedLine(Line(left, "bank", right, str(number), "bank.n"), 2, 0, confidence))
    groups = [
        Group(1, "<river>", 1, [], [0], kind="name", phrase="West Bank"),
        Group(2, "money", len(MONEY), ["loan", "cash"], [1], "08420278-n", "a financial institution"),
    ]
    return GroupResult(lines, [WordGroups("bank.n", groups, Dendrogram([Merge(0, 1, 1, 2)], 0.5))], lang)


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("Il partit. M. Roux vit l'|avocat|, etc. et rit ! Puis", "M. Roux vit l'avocat, etc. et rit !"),
        ("« Non ! » Son|avocat|dit : « Oui. » Alors", "Son avocat dit : « Oui. »"),
        ("It was late.|Banks|close early", "Banks close early"),
        ("他来了。这位老|中医|说：“好。”我们走", "这位老中医说：“好。”"),
        ("من هو؟ شرب من|عين|الماء. ثم ذهب", "شرب من عين الماء."),
        ("Он ушёл . Старый|замок|стоял на горе . Там", "Старый замок стоял на горе ."),
    ],
)
def test_an_example_is_the_keywords_sentence(line, sentence):
    line = Line(*line.split("|"))
    (left, right, _), (before, after) = quote(line), spaces_around(line)
    assert (left + before + line.keyword + after + right).strip() == sentence


def test_senses_come_by_frequency_with_short_whole_sure_examples():
    (entry,) = draft_entries(grouping())
    assert (entry.word, entry.pos, entry.lines) == ("bank", "n", 7)
    assert [(sense.label, sense.lines) for sense in entry.senses] == [("money", 6), ("<river>", 1)]
    assert [each.left + each.keyword + each.right for each in entry.senses[0].examples] == [
        "She asked the bank for a loan.",
        "We walked past the old bank on Monday.",
        "The bank.",
    ]


def test_json(tmp_path):
    write_entries(grouping(), tmp_path / "entries.json")
    document = json.loads((tmp_path / "entries.json").read_text("utf-8"))
    assert (document["format"], document["version"], document["lang"]) == ("synclean-entries", 1, "en")
    sense = document["entries"][0]["senses"][0]
    assert (sense["group"], sense["synset"], sense["collocates"]) == (2, "08420278-n", ["loan", "cash"])
    assert sense["examples"][0] == {
        "id": "2",
        "left": "She asked the ",
        "keyword": "bank",
        "right": " for a loan.",
        "file": "",
    }


@pytest.mark.parametrize(("lang", "tag"), [("en", "en"), ("", "und")])
def test_tei_has_what_lex0_requires_and_keeps_text_as_text(tmp_path, lang, tag):
    result = grouping(lang)
    result.words.append(replace(result.words[0], word="bank.v"))
    result.lines += [each._replace(line=each.line._replace(word="bank.v")) for each in result.lines]
    write_entries(result, tmp_path / "entries.xml")
    document = etree.parse(tmp_path / "entries.xml")  # which refuses an xml:id that is no name, or a repeated one

    def find(path):
        return document.xpath(path, namespaces=NAMESPACES)

    assert find("/t:TEI/@type") == ["lex-0"]
    assert find("//t:publicationStmt/t:availability/t:licence")
    assert find("//t:profileDesc/t:langUsage/t:language[@role='objectLanguage']/@ident") == [tag]
    assert find("//t:entry[@xml:id]/@xml:lang") == [tag, tag]
    assert find("//t:entry/t:form[@type='lemma']/t:orth/text()") == ["bank", "bank"]
    assert find("//t:entry/t:gramGrp/t:gram[@type='pos']/text()") == ["noun", "verb"]
    assert find("//t:entry[1]/t:sense[@xml:id]/t:gloss/text()") == ["money", "<river>"]
    assert find("//t:entry[1]//t:usg/text()") == ["6/7", "1/7", "name"]
    assert find("//t:entry[1]//t:gram[@type='collocate']/text()") == ["loan", "cash"]
    assert find("//t:entry[1]//t:xr[@type='related']/t:ref[@type='sense']/text()") == ["08420278-n"]
    assert find("string(//t:sense[2]/t:cit[@type='example']/t:quote)") == '<a> &   bank "b"'
    assert find("//t:entry[1]//t:cit[t:bibl/t:title='R&D.txt']/@n") == ['r"1']


def test_another_extension_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"use \.xml, \.tei, \.json"):
        write_entries(grouping(), tmp_path / "entries.txt")
