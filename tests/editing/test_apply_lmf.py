"""WN-LMF after `apply` is one that `wn` loads, with nothing left dangling."""

import os
import re
import subprocess
import sys

import pytest

import synclean
from support import run, table
from synclean import Decision
from wordnet_samples import SAMPLES, lmf_faults, sample

BANK, SPRING, GOOD = "petit-09213565-n", "petit-09443453-n", "petit-01123148-a"
OLD = sample("lmf.xml")


@pytest.fixture
def applied(write, tmp_path):
    def apply(*decisions, text=OLD):
        synclean.apply_decisions(write("old.xml", text), decisions, tmp_path / "new.xml")
        assert lmf_faults(tmp_path / "new.xml") == {}
        return (tmp_path / "new.xml").read_text("utf-8")

    return apply


def test_a_removal_takes_its_entry_relations_and_mentions(applied):
    expected = re.sub(r'(?s)    <LexicalEntry id="petit-ressort-n">.*?</LexicalEntry>\n', "", OLD)
    for mention in '        <SenseRelation relType="derivation" target="ressort-1"/>\n', ' sourceSense="ressort-1"':
        expected = expected.replace(mention, "")
    assert applied(Decision(SPRING, "ressort", "wrong")) == expected.replace("point-1 ressort-1", "point-1")


def test_a_move_changes_three_attributes(applied):
    expected = OLD.replace(f'"banque-1" synset="{BANK}"', '"banque-1" synset="petit-08420278-n"')
    expected = expected.replace("rive-1 banque-1", "rive-1").replace(
        'members="credit-1"', 'members="credit-1 banque-1"'
    )
    assert applied(Decision(BANK, "banque", "wrong", "i2")) == expected


def test_a_correction_of_a_whole_entry_changes_its_lemma(applied):
    assert applied(Decision(GOOD, "bon", "wrong", "", "d'or")) == OLD.replace("'bon'", "'d&apos;or'")


def test_a_correction_into_an_existing_word_joins_its_entry(applied):
    new = applied(Decision(SPRING, "ressort", "wrong", "", "rive"))
    assert "petit-ressort-n" not in new
    assert re.search(
        r'"rive-1" synset="\S+"/>\n      <Sense id="ressort-1" .*\n.*target="bon-1"/>\n      </Sense>\n', new
    )


def test_a_move_to_another_part_of_speech_and_a_new_synset(applied):
    new = applied(Decision(GOOD, "bon", "wrong", "00000001-r"))
    assert '\n    <LexicalEntry id="petit-bon-r">\n      <Lemma writtenForm="bon" partOfSpeech="r"/>\n' in new
    assert '\n    <Synset id="petit-00000001-r" ili="" partOfSpeech="r" members="bon-1"/>\n' in new
    assert "<Count>7</Count>" in new


def test_frames_forget_a_removed_sense(applied):
    frames = '<SyntacticBehaviour subcategorizationFrame="x" senses="banque-1"/>'
    frames += '<SyntacticBehaviour subcategorizationFrame="y" senses="banque-1 rive-1"/>'
    new = applied(Decision(BANK, "banque", "wrong"), text=OLD.replace("</Lexicon>", f"{frames}</Lexicon>"))
    assert re.findall("<Syn[t].*?>", new) == ['<SyntacticBehaviour subcategorizationFrame="y" senses="rive-1"/>']


def test_an_addition_joins_its_words_entry_or_gets_a_new_one(applied):
    new = applied(Decision(SPRING, "rive", "add"), Decision(SPRING, "源", "add"), Decision(SPRING, "泉", "add"))
    assert f'{BANK}"/>\n      <Sense id="petit-rive-09443453-n" synset="{SPRING}"/>\n    </LexicalEntry>' in new
    assert '\n    <LexicalEntry id="petit-_-n-2">\n      <Lemma writtenForm="泉" partOfSpeech="n"/>\n' in new
    assert 'members="point-1 ressort-1 petit-rive-09443453-n petit-_-09443453-n petit-_-09443453-n-2"' in new


def test_lists_of_entries_stay_lists_of_entries(write, tmp_path):
    def with_entries(members):
        return re.sub(r"(\w+)-1", lambda sense: f"petit-{sense[1]}-{'a' if 'bon' in members[0] else 'n'}", members[0])

    decisions = [
        Decision(GOOD, "agreable", "wrong", "00000001-r"),
        Decision(BANK, "banque", "wrong", "i2"),
        Decision(BANK, "berge", "add"),
        Decision(SPRING, "point d'eau", "wrong", "", "rive"),
        Decision(SPRING, "ressort", "wrong"),
    ]
    old = write("old.xml", re.sub(r'members=".*?"', with_entries, OLD))
    synclean.apply_decisions(old, decisions, tmp_path / "new.xml")
    new = (tmp_path / "new.xml").read_text("utf-8")
    lists = re.findall(r'members="(.*?)"', new)
    assert lists == [
        "petit-bon-a",
        "petit-credit-n petit-banque-n",
        "petit-rive-n petit-berge-n",
        "petit-rive-n",
        "petit-agreable-r",
    ]
    assert set(" ".join(lists).split()) == set(re.findall(r'<LexicalEntry id="(.*?)"', new))


def test_a_synset_of_another_languages_lexicon_is_not_written_twice(write, tmp_path):
    other = '<Lexicon id="b" language="de"><Synset id="petit-00001740-n" ili="" partOfSpeech="n"/></Lexicon>'
    path = write("old.xml", OLD.replace("</Lexicon>", f"</Lexicon>{other}"))
    synclean.apply_decisions(path, [Decision("00001740-n", "entité", "add")], tmp_path / "new.xml", lang="fr")
    assert (tmp_path / "new.xml").read_text("utf-8").count('<Synset id="petit-00001740-n"') == 1
    assert synclean.load_wordnet(tmp_path / "new.xml", "fr").get("petit-00001740-n").literals == ("entité",)


def test_senses_inside_a_lemma_are_refused_rather_than_passed_over(write, tmp_path):
    path = write("old.xml", re.sub(r'(?s)(<Lemma writtenForm="banque".*?)/>(.*?/>)', r"\1>\2</Lemma>", OLD))
    with pytest.raises(synclean.InputError, match="line 11: a file with <Sense> inside <Lemma>"):
        synclean.apply_decisions(path, [Decision(BANK, "banque", "wrong")], tmp_path / "new.xml")


def test_wn_adds_the_result_to_its_database(applied, tmp_path):
    applied(Decision(SPRING, "ressort", "wrong"), Decision(BANK, "banque", "wrong", GOOD, "bancaire"))
    code = f"import wn; wn.add('new.xml', progress_handler=None); print(*wn.synset({GOOD!r}).lemmas())"
    environment = os.environ | {"WN_DATA_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment, text=True)
    assert printed == "bon agreable bancaire\n"


def test_scores_become_confidence_and_nothing_else_changes(write, tmp_path):
    rows = f"synset;literal;score\n{BANK};banque;0,93\n{BANK};rive;0\n{GOOD};bon;\n{GOOD};mauvais;1\n"
    done = run("apply", SAMPLES / "lmf.xml", write("result.csv", rows), "--scores", "--out", tmp_path / "new.xml")
    assert "2 senses have a confidenceScore" in done.stderr
    assert f"line 5: {GOOD} mauvais" in done.stderr
    expected = OLD.replace('"auto"/>', '"auto" confidenceScore="0.07"/>')
    expected = expected.replace(f'"rive-1" synset="{BANK}"', f'"rive-1" synset="{BANK}" confidenceScore="1.0"')
    assert (tmp_path / "new.xml").read_text("utf-8") == expected
    assert lmf_faults(tmp_path / "new.xml") == {}


def test_scores_straight_from_a_check(write, tmp_path, example_index):
    source = (
        '<LexicalEntry id="e"><Lemma writtenForm="berge" partOfSpeech="n"/><Sense id="s" synset="{}"/></LexicalEntry>'
    )
    path = write("w.xml", OLD.replace("<!-- reviewed -->", source.format(BANK)))
    run("check", path, "--corpus", example_index, "--method", "cluster", "--out", tmp_path / "result.tsv")
    written = synclean.write_confidence(path, tmp_path / "result.tsv", tmp_path / "new.xml")
    scores = [float(row["score"]) for row in table((tmp_path / "result.tsv").read_text("utf-8")) if row["score"]]
    confidences = re.findall(r'confidenceScore="(.*?)"', (tmp_path / "new.xml").read_text("utf-8"))
    assert written.count == len(scores) == 3
    assert sorted(map(float, confidences)) == pytest.approx([1 - score for score in scores], abs=1e-4)


def test_a_score_that_is_none(write, tmp_path):
    path = write("result.csv", f"synset,literal,score\n{BANK},rive,93\n")
    with pytest.raises(synclean.InputError, match="line 2: '93' is no score from 0 to 1"):
        synclean.write_confidence(SAMPLES / "lmf.xml", path, tmp_path / "new.xml")
