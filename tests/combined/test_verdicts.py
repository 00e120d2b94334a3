import itertools

import pytest

import synclean
from combined_samples import ACCOUNTANT, BANK, COIL, ENGLISH, FRENCH, SHORE, WATER, by_pair, french, tab
from support import EXAMPLES, PLANTED, run, table
from synclean import InputError, Relation, Synset, Wordnet
from synclean.wordnet.id_tables import ili_numbers, offsets_in_3_0
from synclean.wordnet.ids import is_known_concept


def suspects(result):
    return {(row.synset, row.literal) for row in result.rows() if row.verdict == "suspect"}


def test_the_example_needs_only_its_corpus():
    done = run("check", EXAMPLES / "wordnet.tab", "--corpus", EXAMPLES / "corpus.txt")
    assert {row["literal"] for row in table(done.stdout) if row["verdict"] == "suspect"} == PLANTED
    assert done.stderr.count("synclean download") == 1


def test_a_translation_of_another_sense_is_named_with_that_sense(files, example_index):
    done = run("check", files.wordnet, "--corpus", example_index, *files.options, "--model", "none")
    worst, *others = table(done.stdout)
    assert (worst["synset"], worst["literal"], worst["verdict"]) == (WATER, "ressort", "suspect")
    assert worst["reason"] == "probably translates another sense of 'spring': an elastic metal device"
    assert (worst["better_synset"], worst["cluster"], worst["occurrences"]) == (COIL, "2", "11")
    assert {row["better_synset"] for row in others} == {""}
    assert "source (Sample en); references (it, es)" in done.stderr


@pytest.mark.parametrize(("corpus", "source", "references"), list(itertools.product((True, False), repeat=3))[:-1])
def test_any_input_may_be_missing(files, example_index, corpus, source, references):
    result = synclean.check(
        files.wordnet,
        example_index if corpus else None,
        source=files.source if source else "none",
        references=files.references if references else (),
    )
    scores = {pair: row.score or 0 for pair, row in by_pair(result).items()}
    assert scores[WATER, "ressort"] > max(scores[COIL, "ressort"], scores[WATER, "fontaine"])
    if corpus or references:  # The source alone shows no more than that `spring` has two senses.
        worst = next(
            row for row in result.rows() if row.kind != "untranslated"
        )  # No input knows that `match` is French.
        assert worst[:2] == (WATER, "ressort")
        assert worst.verdict == "suspect" or not (corpus or source)
    used = " ".join(result.evidence)
    assert ("corpus" in used, "source" in used, "references" in used) == (corpus, source, references)
    assert (result.synsets[0].clustering is not None) == corpus


def test_a_synsets_only_literal_is_judged(files):
    row = by_pair(synclean.check(french(**{ACCOUNTANT: ["Frankenstein"]}), **files.keywords))[
        ACCOUNTANT, "Frankenstein"
    ]
    assert (row.verdict, row.reason) == ("suspect", "capitalised like a name, unlike the source word 'accountant'")


def test_a_literal_can_be_sent_to_a_synset_that_lacks_it(files):
    rows = by_pair(synclean.check(french(**{BANK: ["caisse"], SHORE: ["rive", "banco"]}), **files.keywords))
    assert rows[SHORE, "banco"].better_synset == BANK


def test_absence_from_the_corpus_flags_nothing(files, example_index):
    wordnet = french(**{COIL: ["ressort", "ressort hélicoïdal"]})
    rows = by_pair(synclean.check(wordnet, example_index, **files.keywords))
    assert {
        (rows[pair].verdict, rows[pair].occurrences)
        for pair in [(COIL, "ressort hélicoïdal"), (ACCOUNTANT, "comptable")]
    } == {("fits", 0)}
    absent = synclean.check_synset(["rive", "berge", "grève"], example_index).literals[2]
    assert (absent.verdict, absent.score) == ("unknown", None)
    assert absent.reason == "rare or absent in the corpus, and no source wordnet"


@pytest.mark.parametrize("literal", ["moteur#moteur thermique", "[[rive]]", "c&#339;ur", "H<sub>2</sub>O", "Ã©tÃ©"])
def test_leftover_markup_is_suspect_without_other_evidence(literal):
    (judged,) = synclean.check_synset([literal], lang="fr").literals
    assert judged.verdict == "suspect" and judged.reason.startswith("malformed")


@pytest.mark.parametrize("literal", ["C#", "F#m", "R&D", "a < b", "[se] îneca", "可以+的", "!גלגל", "SÃO PAULO"])
def test_notation_is_no_markup(literal):
    assert synclean.check_synset([literal]).literals[0].verdict == "unknown"


def test_a_lone_synset_is_tied_to_the_source_by_id_ili_or_description(files):
    literals = FRENCH[SHORE]
    named = [
        Synset(literals, f"eng-30-{SHORE}"),
        Synset(literals, pos="n", ili="i1"),
        Synset(literals, pos="n", source_words=["bank"], gloss="Sloping land beside water"),
    ]
    results = [synclean.check_synset(synset, lang="fr", **files.keywords) for synset in named]
    assert results[0].literals == results[1].literals == results[2].literals
    assert (results[0].gloss, results[0].source_words) == (ENGLISH[SHORE][0], ("bank",))
    assert results[0].literals[0].reason == "resembles 'riva' (it), which has this meaning"


def test_a_lone_synset_uses_its_own_gloss(example_index):
    def score(gloss):
        return synclean.check_synset(Synset(["banque"], gloss=gloss), example_index).literals[0].score

    assert score("") is None and score("sloping land beside water") is None
    assert score("le guichet où un client dépose son argent") < score("la rive du fleuve, avec du sable et des roseaux")


def test_the_wordnets_own_relations_count(example_index):
    def score(related):
        synsets = [Synset(["berge"], "a", relations=[Relation("hypernym", related)])]
        synsets += [Synset(["rive"], "b"), Synset(["allumette"], "c")]
        return synclean.check(Wordnet(synsets, "fr"), example_index).synsets[0].literals[0].score

    assert score("b") < score("c")


def test_a_synset_that_the_source_lacks_is_judged_without_it(files, example_index):
    result = synclean.check(french(**{"99999999-n": ["rive", "berge", "allumette"]}), example_index, **files.keywords)
    assert ("99999999-n", "allumette") in suspects(result)
    assert any("source lacks" in remark and "1 of them, such as 99999999-n" in remark for remark in result.remarks)


@pytest.mark.parametrize("prefix", ["ENG20-", "oewn-", "omw-en31-"])
def test_ids_of_another_version_are_not_matched(files, prefix):
    result = synclean.check([Synset(literals, prefix + each) for each, literals in FRENCH.items()], **files.keywords)
    assert not any(synset.gloss for synset in result.synsets)
    assert result.evidence == ["the wordnet itself"]


def test_bare_offsets_of_another_version_are_recognised_and_chance_matches_are_not_taken():
    in_3_0, in_2_0 = offsets_in_3_0(), {number: offset for offset, number in ili_numbers("2.0").items()}
    misleading = [number for number, offset in in_2_0.items() if is_known_concept(offset) and offset != in_3_0[number]]
    numbers = [misleading[0], *sorted(in_2_0)[50_000:50_030]]
    source = [Synset(["word"], each, gloss=each) for each in {in_2_0[misleading[0]], *(in_3_0[n] for n in numbers)}]
    result = synclean.check([Synset(["mot"], in_2_0[number]) for number in numbers], source=source)
    assert [synset.gloss for synset in result.synsets] == [in_3_0[number] for number in numbers]


def test_every_name_of_a_concept_gives_the_same_scores():
    shore, firm = "09213565-n", "08420278-n"
    source = [Synset(["bank"], shore, gloss="sloping land"), Synset(["bank"], firm, gloss="a firm")]
    wiktionary = Wordnet([Synset(["rive"], shore), Synset(["banque"], firm)], "fr", "Wiktionary")
    checker = synclean.Checker(Wordnet(source, "en"), [wiktionary])
    ili = f"i{ili_numbers('3.0')[shore]}"
    names = [shore, "9213565-n", "n09213565", ili, "oewn-09236472-n", "bank.n.01", "bank%1:17:01::"]
    results = [checker.check_synset(Synset(["rive", "banque"], x), None, synclean.CheckSettings(), "fr") for x in names]
    assert all(result.literals == results[0].literals for result in results)
    assert results[0].suspects == ["banque"]
    assert [each.kind for each in results[0].literals] == ["in_dictionary", "other_sense"]


@pytest.mark.parametrize("lang", ["fra", "oci"])
def test_a_near_copy_among_the_references_does_not_vouch(files, write, lang):
    without = synclean.check(files.wordnet, **files.keywords)
    write("references/copy.tab", tab(lang, FRENCH | {COIL: ["molla"], BANK: ["banque", "caisse"]}))
    result = synclean.check(files.wordnet, **files.keywords)
    assert result.rows() == without.rows()
    assert any(f"Sample {lang} is left out" in remark for remark in result.remarks)


def test_a_lone_synset_is_not_vouched_for_in_its_own_language(files):
    def judged(references):
        return synclean.check_synset(
            Synset(FRENCH[SHORE], SHORE), lang="fr", source=files.source, references=references
        )

    assert judged([files.wordnet]).literals == judged([]).literals


def test_threshold_and_top_change_only_what_is_flagged(files):
    usual = synclean.check(files.wordnet, **files.keywords).rows()
    cases = [({"top": 3}, 3), ({"threshold": usual[4].score}, 5), ({"threshold": 1.0}, 0)]
    for settings, count in [*cases, ({"top": 2, "threshold": 0.0}, 2), ({"top": 9, "threshold": usual[0].score}, 1)]:
        rows = synclean.check(files.wordnet, **files.keywords, **settings).rows()
        assert [row.score for row in rows] == [row.score for row in usual]
        assert [row.verdict == "suspect" for row in rows] == [True] * count + [False] * (len(rows) - count)


def test_a_stated_error_rate_moves_every_score(files):
    low, high = (table(run("check", files.wordnet, *files.options, "--error-rate", x).stdout) for x in (0.02, 0.6))
    scores = [
        (float(one["score"]), float(other["score"])) for one, other in zip(low, high, strict=True) if one["score"]
    ]
    assert len(scores) > 8 and all(one < other for one, other in scores)


@pytest.mark.parametrize(
    "settings",
    [{"threshold": 1.5}, {"threshold": float("nan")}, {"top": 0}, {"error_rate": 20}, {"method": "cluster", "top": 5}],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError, match=list(settings)[-1]):
        synclean.CheckSettings(**settings)


def test_a_batch_of_bad_synsets_is_reported(example_index):
    result = synclean.check(Wordnet([Synset([" "], "a"), Synset(["x" * 2000], "b")], "fr"), example_index)
    assert [bool(synset.error) for synset in result.synsets] == [True, True]


@pytest.mark.parametrize("literals", [["…"], ["a\nb", "\x00"], ["ь", "h"], ["水", "מים", "42"]])
def test_odd_literals_are_judged(files, example_index, literals):
    result = synclean.check(french(**{COIL: literals}), example_index, **files.keywords)
    assert all((row.verdict == "unknown" or 0 <= row.score <= 1) and row.reason for row in result.rows())


def test_a_reason_stays_true_when_top_decides_the_verdict(example_index):
    rows = synclean.check(EXAMPLES / "wordnet.tab", example_index, top=1).rows()
    assert rows[1].verdict == "fits" and rows[1].reason.startswith(
        "not among the worst, though: used in other contexts"
    )
    last = synclean.check(EXAMPLES / "wordnet.tab", example_index, top=12).rows()[-1]
    assert last.verdict == "suspect" and last.reason.startswith("flagged by its score alone: used in contexts like")


def test_capitalised_nouns_are_no_names_where_the_language_is_not_stated(files):
    german = {SHORE: ["Ufer"], BANK: ["Geldinstitut"], COIL: ["Feder"], WATER: ["Quelle"]}
    rows = synclean.check([Synset(words, each) for each, words in german.items()], source=files.source).rows()
    assert not any(row.verdict == "suspect" or row.form for row in rows)
