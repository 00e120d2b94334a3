"""What each reference is taken for, and what is skipped."""

import random
from pathlib import Path

import numpy as np
import pytest

import synclean
from combined_samples import BANK, FRENCH, REFERENCES, SHORE, lmf, random_world, tab
from support import run
from synclean import InputError, Knowledge, Synset, Wordnet


def language(seed, name, size=400, lang="fr"):
    chance = random.Random(seed)
    synsets = [
        Synset([f"mot{number}x{each}" for each in chance.sample(range(6), 3)], f"{200 * number:08d}-n")
        for number in range(size)
    ]
    return Wordnet(synsets, lang, name)


def dictionaries(checked, *references):
    selection = Knowledge("none", list(references)).select(checked, "fr")
    return [each.name for each in selection.dictionary.listed]


def test_an_independent_wordnet_is_a_dictionary_and_another_release_is_not():
    ours = language(0, "ours")
    pruned = Wordnet([Synset(each.literals[:1], each.id) for each in ours.synsets], "fr", "pruned")
    grown = Wordnet([Synset([*each.literals, *"abcd"], each.id) for each in ours.synsets], "fr", "grown")
    assert dictionaries(ours.synsets, ours, pruned, grown, language(1, "independent")) == ["independent"]


def test_a_small_batch_is_a_copy_only_if_it_also_leaves_out_the_same_words():
    large = language(0, "large")
    agreeing = [Synset(each.literals[:2], each.id) for each in large.synsets[:20]]
    assert dictionaries(agreeing, large) == ["large"]
    assert dictionaries(large.synsets[:20], large) == []


def test_wiktionary_is_a_copy_only_of_itself():
    wiktionary = language(0, "Wiktionary")
    built_on_it = [*wiktionary.synsets, *language(1, "", 1_000).synsets[400:]]
    assert dictionaries(wiktionary.synsets[:20], wiktionary) == dictionaries(built_on_it, wiktionary) == ["Wiktionary"]
    assert dictionaries(wiktionary.synsets, wiktionary) == []


def test_leaving_out_a_copy_rebuilds_nothing(write, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    source = write("en.xml", lmf())
    files = [write(f"references/{lang}.tab", tab(lang, rows)) for lang, rows in (REFERENCES | {"fra": FRENCH}).items()]
    stamps = []
    for file in files:
        result = synclean.check(file, source=source, references=file.parent)
        assert any("is left out" in remark for remark in result.remarks)
        stamps.append([each.stat().st_mtime_ns for each in Path(tmp_path / "cache").glob("*/concepts/*/vectors.npy")])
    assert len(stamps[0]) == 1 and stamps[0] == stamps[1] == stamps[2]


def test_colexifications_agree_with_counting_by_hand():
    _, source, references = random_world(0)
    concepts, tables, _ = Knowledge(source, references).tables()
    expected = np.zeros((concepts.none + 1, concepts.none + 1), int)
    for reference in references:
        sharing = {
            (concepts.find(one, "3.0"), concepts.find(other, "3.0"))
            for one in reference.synsets
            for other in reference.synsets
            if one is not other and set(one.literals) & set(other.literals)
        }
        expected[tuple(np.array(sorted(sharing)).T)] += 1
    found = np.bitwise_count(tables.colexifying(*np.indices(expected.shape).reshape(2, -1)))
    assert expected.max() == 2 and (found == expected.ravel()).all()


def test_of_many_references_the_related_one_is_compared_word_by_word():
    ours = language(0, "ours", 60)
    for synset in ours.synsets:
        synset.literals = [f"{''.join(random.Random(synset.id).choices('bdgkpt', k=6))}e"]
    related = Wordnet([Synset([f"{each.literals[0]}o"], each.id) for each in ours.synsets[:30]], "it", "related")
    others = [language(seed, f"other {seed}", 60, "fi") for seed in range(20)]
    foreign = Knowledge("none", [*others, related]).select(ours.synsets, "fr").foreign
    assert len(foreign.used) == 21 and len(foreign.compared) == 16 and 20 in foreign.compared


def test_files_that_are_no_wordnets_are_skipped_by_name(write):
    wordnet, source = write("fr.tab", tab("fra", FRENCH)), write("en.xml", lmf())
    folder = write("references/ita.tab", tab("ita", REFERENCES["ita"])).parent
    clean = run("check", wordnet, "--source", source, "--reference", folder).stdout
    write("references/notes.txt", "rive, berge, banque\nask about the others\n")
    write("references/Thumbs.db", bytes(range(256)))
    decided = write("references/decisions.csv", f"synset,literal,label\n{SHORE},rive,wrong\n")
    done = run("check", wordnet, "--source", source, "--reference", folder)
    assert done.stdout == clean
    assert all(f"{name} is skipped" in done.stderr for name in ("notes.txt", "Thumbs.db", "decisions.csv"))
    with pytest.raises(InputError, match="cannot be a reference"):
        synclean.check(wordnet, references=[decided])


def test_a_reference_that_ties_to_nothing_gets_its_cause(write):
    serial = write("es.tab", tab("spa", {f"{number}": ["palabra"] for number in range(1, 40)}))
    result = synclean.check(write("fr.tab", tab("fra", FRENCH)), source=write("en.xml", lmf()), references=[serial])
    assert any("Only 0 of the 39" in remark and "serial numbers" in remark for remark in result.remarks)


@pytest.mark.parametrize(
    "rows", ["berge,bank\nberge,shore\nbanque,bank\n", "bank\tberge\nshore\tberge\nbank\tbanque\n"]
)
def test_a_bilingual_dictionary_is_read_in_either_direction(write, rows):
    source = [Synset(["bank", "shore"], SHORE), Synset(["bank"], BANK)]
    selection = Knowledge(Wordnet(source, "en", "en"), "none", write("words.txt", rows)).select([], "fr")
    assert {word: sorted(found) for word, found in selection.translations.items()} == {
        "berge": ["bank", "shore"],
        "banque": ["bank"],
    }


def test_the_language_is_told_by_the_references():
    knowledge = Knowledge("none", [language(0, "a"), Wordnet([Synset(["riva", "mot1x1"], SHORE)], "it", "b")])
    assert knowledge.language_of(language(0, "").synsets[:5]) == "fr"
    assert knowledge.language_of([Synset(["xqzzy", "plugh", "riva"])]) == ""


def test_a_dictionary_of_another_language_or_encoding_gets_a_remark(write):
    source = Wordnet([Synset(["bank", "shore"], SHORE)], "en", "en")
    knowledge = Knowledge(source, "none", write("words.csv", "de,en\nKüste,shore\n".encode("cp850")), "cp850")
    german, spanish = knowledge.select([], "de"), knowledge.select([], "es")
    assert german.translations == {"küste": ["shore"]} and "cp850" in " ".join(german.remarks).lower()
    assert not spanish.translations and "it is for 'de'" in " ".join(spanish.remarks)
