"""`synclean apply` makes the decided changes and no others."""

import difflib
import gzip
import lzma

import pytest
from hypothesis import given, settings

import synclean
from decision_samples import naively_applied, reviews
from support import ROOT, run
from synclean import Decision
from wordnet_samples import PREFIXES, SAMPLES, WRITERS, contents, lmf_faults, sample

STORED = ROOT / "tests/fixtures/decisions-0.1.csv"
CLEANED = {
    "01123148-a": ["bon", "agréable"],
    "08420278-n": ["établissement de crédit", "banque"],
    "09213565-n": ["rive"],
    "09443453-n": ["point d'eau"],
}


def decisions_for(name):
    prefix = PREFIXES[name]
    stored = synclean.read_decisions(STORED)
    return [Decision(prefix + d.synset, d.literal, d.label, d.move_to, d.replace_with) for d in stored]


def diff(old, new):
    return [line[0] + line[2:] for line in difflib.ndiff(old.splitlines(), new.splitlines()) if line[0] in "+-"]


@pytest.fixture
def applied(write):
    def apply(name, content, *decisions):
        out = write(name, content).with_name(f"new-{name}")
        synclean.apply_decisions(out.with_name(name), decisions, out)
        return out.read_bytes() if isinstance(content, bytes) else out.read_bytes().decode()

    return apply


@pytest.mark.parametrize("name", PREFIXES)
def test_removes_moves_and_corrects_in_every_format(tmp_path, name):
    synclean.apply_decisions(SAMPLES / name, decisions_for(name), tmp_path / name)
    assert contents(tmp_path / name) == CLEANED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", PREFIXES)
def test_keeps_the_encoding_and_line_ends(write, tmp_path, name, encoding):
    def saved(text):
        stated = f'"{encoding.removesuffix("-sig")}"'
        return (
            text.rstrip().replace('"UTF-8"', stated).replace('"utf-8"', stated).replace("\n", "\r\n").encode(encoding)
        )

    path = write(f"saved-{name}", saved(sample(name)))
    synclean.apply_decisions(path, [], tmp_path / name, lang="fr")
    assert (tmp_path / name).read_bytes() == path.read_bytes()
    synclean.apply_decisions(SAMPLES / name, decisions_for(name), tmp_path / f"plain-{name}")
    synclean.apply_decisions(path, decisions_for(name), tmp_path / name, lang="fr")
    assert (tmp_path / name).read_bytes() == saved((tmp_path / f"plain-{name}").read_text("utf-8"))


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=60)
@given(review=reviews())
def test_any_decisions_do_what_a_naive_version_does(tmp_path_factory, name, review):
    synsets, decisions = review
    path = tmp_path_factory.getbasetemp() / f"naive-{name}"
    written = WRITERS[name](synsets)
    path.write_bytes(written if isinstance(written, bytes) else written.encode())
    plan = synclean.apply_decisions(path, decisions, out := path.with_name(f"new-{name}"))
    expected = naively_applied(synsets, decisions)
    assert {synset: sorted(literals) for synset, literals in contents(out).items()} == expected
    assert {synset.id for synset in plan.emptied} == set(synsets) - set(expected)
    assert not any("twice" in remark for remark in synclean.load_wordnet(out).remarks)
    if name == "lmf.xml":
        assert set(lmf_faults(out)) <= {"W301"}  # the empty synsets


def test_the_command_and_its_diff(tmp_path):
    done = run("apply", SAMPLES / "small.tab", STORED, "--out", tmp_path / "new.tab.gz")
    assert done.stderr.endswith("new.tab.gz: 1 removed, 1 moved, 1 corrected.\n")
    assert diff(sample("small.tab"), gzip.decompress((tmp_path / "new.tab.gz").read_bytes()).decode()) == [
        "-01123148-a\tfra:lemma\tagreable",
        "+01123148-a\tfra:lemma\tagréable",
        "+08420278-n\tfra:lemma\tbanque",
        "-09213565-n\tfra:lemma\tbanque",
        "-09443453-n\tfra:lemma\tressort",
    ]


def test_the_command_lists_what_needs_a_second_look(write, tmp_path):
    rows = """synset,literal,label,move_to,replace_with
        08420278-n,établissement de crédit,wrong,,
        09213565-n,berge,wrong,,
        09213565-n,banque,wrong,nowhere,
        09443453-n,ressort,wrong,04288272-n,
        01123148-a,agreable,wrong,,bon"""
    done = run("apply", SAMPLES / "small.tab", write("d.csv", rows), "--out", tmp_path / "new.tab")
    assert done.stderr.splitlines()[1:] == [
        "Among the removed are moves or corrections to a literal that was there: 1.",
        "Synsets added, to move literals into (1):",
        "  04288272-n",
        "Synsets left empty (1):",
        "  08420278-n",
        "Left in place, because move_to names no synset of this wordnet (1):",
        "  line 4: 09213565-n banque → nowhere",
        "Decisions that matched nothing (1):",
        "  line 3: 09213565-n berge",
    ]
    assert list(contents(tmp_path / "new.tab").items())[1:3] == [
        ("04288272-n", ["ressort"]),
        ("09213565-n", ["rive", "banque"]),
    ]


def test_omw_rows_that_describe_a_literal_go_with_it(applied):
    rows = ["1-n\tarb:lemma\tأ", "1-n\tarb:lemma:root\tا", "1-n\tarb:lemma\tب", "1-n\tarb:lemma:brokenplural\tبب"]
    rows += ["1-n\tarb:def\t0\tد", "2-n\tarb:lemma\tت", "2-n\tarb:lemma:root\tتت"]
    new = applied("w.tab", "\n".join(rows), Decision("1-n", "أ", "wrong"), Decision("1-n", "ب", "wrong", "2-n"))
    assert new.split("\n") == [*rows[4:], "2-n\tarb:lemma\tب", "2-n\tarb:lemma:brokenplural\tبب"]


def test_a_literal_listed_twice_moves_once_and_other_languages_stay(applied):
    text = "# W\tfra\n1-n\tfra:lemma\ta\n1-n\tdeu:lemma\ta\n1-n\tfra:lemma\ta\n2-n\tfra:lemma\tb\n"
    new = applied("w.tab", text, Decision("1-n", "a", "wrong", "2-n"))
    assert new == "# W\tfra\n1-n\tdeu:lemma\ta\n2-n\tfra:lemma\tb\n2-n\tfra:lemma\ta\n"


def test_debvisdic_keeps_a_literals_markup_and_its_mark_for_empty_synsets(applied):
    old = sample("visdic.xml")
    new = applied(
        "w.xml",
        old,
        Decision("eng-30-01123148-a", "agreable", "right", replace_with="a&b"),
        Decision("eng-30-08420278-n", "établissement de crédit", "wrong"),
        Decision("eng-30-09213565-n", "banque", "wrong", "eng-30-00011093-r"),
    )
    moved = '<LITERAL lnote="auto">banque</LITERAL>'
    expected = old.replace(f"\n    {moved}", "").replace("<LITERAL>_EMPTY_</LITERAL>", moved)
    assert new == expected.replace("agreable", "a&amp;b").replace("établissement de crédit", "_EMPTY_")


def test_debvisdic_leaves_the_english_literals_alone(applied):
    english = '<SYNONYM xml:lang="en"><LITERAL>film</LITERAL></SYNONYM>'
    own = '<SYNONYM xml:lang="sl"><LITERAL>film</LITERAL></SYNONYM>'
    text = "<SYNSET><ID>1</ID>{}</SYNSET>\n<SYNSET><ID>2</ID>{}</SYNSET>\n"
    new = applied("w.xml", text.format(english + own, english), Decision("1", "film", "wrong", "2"))
    assert new == text.format(f'{english}<SYNONYM xml:lang="sl"></SYNONYM>', english + own)


def test_a_batch_keeps_its_titles_notes_quoting_and_line_numbers(applied):
    text = 'Title\n"synset";"literal";note\n"1";"a";"two\nlines"\n"1";"b";x\n"2";"c";"two\nlines"\n'
    new = applied("w.csv", text, Decision("1", "a", "wrong"), Decision("2", "c", "wrong", "", "d;e"))
    assert new == 'Title\n"synset";"literal";note\n"1";"b";x\n"2";"d;e";"two\nlines"\n'
    new = applied("w.txt", "a\nb, c\nd, e\n", Decision("1", "a", "wrong"), Decision("2", "b", "wrong", "3"))
    assert new == "\nc\nd, e, b\n"


def test_refusals_write_nothing(write, tmp_path):
    path = write("w.tab", sample("small.tab").encode("cp1252"))
    with pytest.raises(synclean.InputError, match="is an input"):
        synclean.apply_decisions(path, STORED, path)
    with pytest.raises(synclean.InputError, match=r"in its own format, so end this name in \.tab"):
        synclean.apply_decisions(path, STORED, tmp_path / "new.xml")
    with pytest.raises(synclean.InputError, match="has no 'č'; save it as UTF-8"):
        synclean.apply_decisions(path, [Decision("09213565-n", "rive", "wrong", "", "reč")], tmp_path / "new.tab")
    with pytest.raises(synclean.InputError, match="only WN-LMF has a confidenceScore"):
        synclean.write_confidence(path, STORED, tmp_path / "new.tab")
    assert list(tmp_path.iterdir()) == [path]


def test_the_real_gold_judgements_remove_just_their_lines(shared_data, tmp_path):
    wolf, gold = shared_data / "literals/wolf.tab.xz", shared_data / "literals/wolf.gold.tsv"
    plan = synclean.apply_decisions(wolf, gold, tmp_path / "wolf.tab")
    wrong = {f"{each.synset}\tfra:lemma\t{each.literal}" for each in synclean.read_decisions(gold) if each.wrong}
    kept = [line for line in lzma.decompress(wolf.read_bytes()).decode().split("\n") if line not in wrong]
    assert (tmp_path / "wolf.tab").read_text("utf-8").split("\n") == kept
    assert len(plan.changes) == len(wrong) > 400


@pytest.mark.parametrize(("move_to", "moved"), [("", ""), ("2", "2,banque,money\n")])
def test_a_gloss_that_is_written_once_outlives_its_row(applied, move_to, moved):
    old = "synset,literal,gloss\n1,banque,sloping land\n1,rive,\n1,berge,\n2,caisse,money\n"
    new = applied("w.csv", old, Decision("1", "banque", "wrong", move_to))
    assert new == f"synset,literal,gloss\n{moved}1,rive,sloping land\n1,berge,\n2,caisse,money\n"


def test_a_decision_on_a_spelling_that_is_gone_spares_or_names_its_twin(write, tmp_path):
    wordnet = write("w.csv", "synset,literal\n1,rive\n1,bord de mer\n")
    decisions = write("d.csv", 'synset,literal,label\n1,"""rive""",wrong\n1,bord_de_mer,wrong\n')
    done = run("apply", wordnet, decisions, "--out", tmp_path / "new.csv")
    assert contents(tmp_path / "new.csv") == {"1": ["rive"]}
    assert "line 3: 1 'bord_de_mer' is 'bord de mer'" in done.stderr


def test_a_name_that_promises_another_format_is_refused(write, tmp_path):
    with pytest.raises(synclean.InputError, match="its own format"):
        synclean.apply_decisions(write("w.txt", "synset,literal\n1,rive\n"), [], tmp_path / "new.xlsx")
    with pytest.raises(synclean.InputError, match="its own format"):
        synclean.write_confidence(SAMPLES / "lmf.xml", write("r.csv", "synset,literal,score\n"), tmp_path / "s.yaml")


def test_chains_and_swaps_refer_to_the_original(applied):
    old = "synset,literal\n1,cote\n1,côte\n1,x\n2,x\n"
    chain = Decision("1", "cote", "wrong", "", "côte"), Decision("1", "côte", "wrong", "", "côté")
    swap = Decision("1", "x", "wrong", "2"), Decision("2", "x", "wrong", "1")
    assert applied("w.csv", old, *chain, *swap) == "synset,literal\n1,côte\n1,côté\n2,x\n1,x\n"


def test_a_teams_tables_and_the_decisions_that_do_nothing(write, tmp_path):
    write("a.csv", "synset,literal,label,move_to\n09213565-n,banque,wrong,09213565-n\n09213565-n,berge,add,\n")
    write("b.csv", "synset,literal,label\n09443453-n,point_d'eau,add\nnowhere,quai,add\n")
    done = run("apply", SAMPLES / "small.tab", "a.csv", "b.csv", "--out", "new.tab", cwd=tmp_path)
    assert done.stderr.splitlines() == [
        "new.tab: 0 removed, 0 moved, 0 corrected, 1 added.",
        "Decisions that did nothing, because the literal is there already (2):",
        "  a.csv, line 2: 09213565-n banque → 09213565-n",
        "  b.csv, line 2: 09443453-n point_d'eau",
        "Decisions that matched nothing (1):",
        "  b.csv, line 3: nowhere quai",
    ]
    assert diff(sample("small.tab"), (tmp_path / "new.tab").read_text("utf-8")) == ["+09213565-n\tfra:lemma\tberge"]


def test_a_list_in_a_cell_keeps_what_stands_between_its_literals(applied):
    old = 'id,literals\n1,"rive, berge, 1,5 litre; quai"\n'
    assert applied("w.csv", old, Decision("1", "berge", "wrong")) == old.replace("berge, ", "")
    assert applied("w.csv", old, Decision("1", "1,5 litre", "wrong")) == old.replace(", 1,5 litre", "")
    new = applied("w.csv", old, Decision("1", "rive", "wrong"), Decision("1", "bord", "add"))
    assert new == 'id,literals\n1,"berge, 1,5 litre; quai, bord"\n'


def test_a_named_encoding_is_read_kept_and_remarked_on(write, tmp_path):
    write("w.csv", "synset,literal\n1,Büro\n1,Bär\n".encode("cp850"))
    write("d.csv", "synset,literal,label,replace_with\n1,Bär,wrong,Behörde\n".encode("cp850"))
    done = run("apply", "w.csv", "d.csv", "--encoding", "cp850", "--out", "new.csv", cwd=tmp_path)
    assert (tmp_path / "new.csv").read_bytes().decode("cp850") == "synset,literal\n1,Büro\n1,Behörde\n"
    assert [line[:5] for line in done.stderr.splitlines() if "850" in line] == ["w.csv", "d.csv"]


def test_offsets_whose_part_of_speech_has_its_own_column(applied):
    old = "synset,pos,literal\n00001740,noun,ser\n00001740,noun,ente\n00001740,verb,respirar\n"
    decisions = Decision("entity.n.01", "ser", "wrong", "00001740-v"), Decision("i85041", "orilla", "add")
    assert applied("w.csv", old, *decisions) == old.replace("noun,ser", "verb,ser") + "09213565,n,orilla\n"


def test_a_third_column_without_a_header_is_kept(applied):
    old = "09213565-n\t土手\thand\n09213565-n\t岸\thand\n08420278-n\t銀行\tmono\n08420278-n\tバンク\thand\n"
    decisions = Decision("09213565-n", "岸", "wrong", "08420278-n"), Decision("08420278-n", "銀行", "wrong", "", "金庫")
    assert applied("w.tab", old, *decisions) == old.replace("09213565-n\t岸", "08420278-n\t岸").replace("銀行", "金庫")


def test_a_copy_with_a_stray_space_goes_with_its_literal(applied):
    old = "1-n\tcmn:lemma\t河岸\n1-n\tcmn:lemma\t河岸 \n1-n\tcmn:lemma\t岸\n"
    assert applied("w.tab", old, Decision("1-n", "河岸", "wrong")) == "1-n\tcmn:lemma\t岸\n"


def test_no_new_cell_of_a_table_is_a_formula(applied, tmp_path):
    decisions = Decision("1", "a", "wrong", "", "=1+1"), Decision("1", "@b", "add"), Decision("1", "'tween", "add")
    new = applied("w.csv", "synset,literal\n1,a\n", *decisions)
    assert new == "synset,literal\n1,'=1+1\n1,'@b\n1,'tween\n"
    assert contents(tmp_path / "new-w.csv") == {"1": ["=1+1", "@b", "'tween"]}
    assert applied("w.csv", new, Decision("1", "@b", "wrong")) == new.replace("1,'@b\n", "")
    assert applied("w.csv", "id,literals\n1,a; =b\n", Decision("1", "a", "wrong")) == "id,literals\n1,'=b\n"
