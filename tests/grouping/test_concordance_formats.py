import gzip

import openpyxl
import pytest
from nltk.text import Text

from synclean import InputError, load_concordance

LINES = [
    ("She opened an account at the", "bank", "on Monday, at nine."),
    ("We sat; the café was on the far", "banks", "of the river."),
    ("In the end the central", "bank", "raised its rates again."),
]


def each(template, start=""):
    return start + "".join(template.format(*line, n=n) + "\n" for n, line in enumerate(LINES, 1))


SKETCH_TITLE = '"corpus","preloaded/bnc2"\n"subcorpus","-"\n"query","Query:[lemma=""bank""]"\n'
FILES = {
    "own.tsv": each("{0}\t{1}\t{2}", "left\tkeyword\tright\n"),
    "reordered.csv": each('"{2}";{1};"{0}"', "Right;Keyword;Left\n"),
    "own.jsonl": each('{{"left": "{0}", "keyword": "{1}", "right": "{2}"}}'),
    "sketch.csv": each(
        '"doc#{n}","</s><s> {0}","{1}","{2} </s>"', SKETCH_TITLE + '"Reference","Left","KWIC","Right"\n'
    ),
    "nosketch.txt": each("doc#{n} | {0} <coll>{1}</coll> {2}", "corpus: bnc\nsize: 3\nquery: [bank]\n\n"),
    "kontext.csv": each('"doc{n}";"1999";"{0}";"{1}";"{2}"'),
    "antconc4.txt": each("a{n}.txt\t{0}\t{1}\t{2}"),
    "antconc3.txt": each("{n}\t{0} \t{1} {2}\ta.txt"),
    "cqp.txt": each("   10{n}: {0} <{1}> {2}", "#-----\n# Corpus: BNC\n"),
    "quanteda.csv": each(
        '"{n}","d",4,4,"{0}","{1}","{2}","b*"', '"","docname","from","to","pre","keyword","post","pattern"\n'
    ),
    "senseval.xml": each(
        '<instance id="i{n}"><answer senseid="s"/><context>\n<s>{0} <head>{1}</head> {2}</s></context></instance>',
        '<corpus lang="english"><lexelt item="bank.n">',
    )
    + "</lexelt></corpus>",
    "typed.txt": each("{0} [{1}] {2}", "My examples\n\n"),
    "sentences.txt": each("{0} {1} {2}"),
}


def texts(path, **options):
    return [line[:3] for line in load_concordance(path, "en", **options)]


@pytest.mark.parametrize("name", FILES)
def test_every_layout_gives_the_same_lines(write, name):
    assert texts(write(name, FILES[name]), word="bank") == LINES


@pytest.mark.parametrize("name", [name for name in FILES if name not in ("antconc3.txt", "sentences.txt")])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_files_need_no_word(write, name, encoding):
    if encoding == "cp1252" and name.endswith((".xml", ".jsonl")):
        encoding = "utf-8"  # both are Unicode unless they say otherwise
    assert texts(write(name, FILES[name].replace("\n", "\r\n").encode(encoding))) == LINES


def test_compressed_file_and_workbook(write, tmp_path):
    assert texts(write("own.tsv.gz", gzip.compress(FILES["own.tsv"].encode()))) == LINES
    book = openpyxl.Workbook()
    for row in [("corpus", "bnc"), ("Reference", "Left", "KWIC", "Right"), *(("doc", *line) for line in LINES)]:
        book.active.append(row)
    book.copy_worksheet(book.active)
    book.save(tmp_path / "sketch.xlsx")
    assert texts(tmp_path / "sketch.xlsx", remarks=(remarks := [])) == LINES
    assert "only sheet 1 is read" in remarks[0]


def test_ids_and_words_are_kept(write):
    assert load_concordance(write("s.xml", FILES["senseval.xml"]))[1][3:] == ("i2", "bank.n")
    assert load_concordance(write("s.tsv", "word\tid\tleft\tkeyword\tright\nbank\t7\t\tBanks\t\n"))[0][3:] == (
        "7",
        "bank",
    )


def test_headerless_rows_with_an_empty_context(write):
    path = write("a.txt", FILES["antconc4.txt"] + "b.txt\t\tBank\tholidays are rare\nb.txt\tto the\tbank\t\n")
    assert texts(path) == [*LINES, ("", "Bank", "holidays are rare"), ("to the", "bank", "")]


def test_other_brackets_are_not_the_hit(write):
    path = write("typed.txt", FILES["typed.txt"] + "He [sic] robbed the [bank] twice [3]\n")
    assert texts(path)[-1] == ("He [sic] robbed the", "bank", "twice [3]")


def test_only_our_own_table_loses_its_apostrophes(write):
    row = "a\tbank\t'' , he said"
    assert texts(write("theirs.tsv", f"left\tkeyword\tright\n{row}\n"))[0][2] == "'' , he said"
    assert texts(write("ours.tsv", f"left\tkeyword\tright\tgroup\n{row}\t1\n"))[0][2] == "' , he said"


def test_antconc3_without_spaces(write):
    path = write("zh.txt", "1\t他把人们\t带到了田野\ta.txt\n2\t先富\t带后富\ta.txt\n")
    assert texts(path, word="带") == [("他把人们", "带", "到了田野"), ("先富", "带", "后富")]


def test_nltk_lines():
    lines = Text(["we", "sat", "on", "the", "bank", "of", "the", "river"]).concordance_list("bank")
    assert texts(lines) == [("we sat on the", "bank", "of the river")]


def test_format_overrides_the_choice(write):
    path = write("both.txt", "1: a [note] on the <bank> here\n")
    assert texts(path)[0][1] == "bank"
    assert texts(path, format="brackets")[0][1] == "note"
    with pytest.raises(InputError, match="not a concordance in the layout 'table'"):
        texts(path, format="table")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("left\tkeyword\tright\n", "has no lines"),
        ("left\tkeywrod\tright\na b c\td\te f g\n", "no column keyword"),
        ("left\tkeyword\tright\na\tb\tc\nd\t\tf\n", "line 3: the keyword is empty"),
        (FILES["typed.txt"] + "the bank without brackets\n", "line 6: this line has no hit"),
        ("the bank without brackets\n" + each("{0} [{1}] {2}"), "line 1: this line has no hit"),
        (FILES["antconc3.txt"], "--word"),
        (FILES["antconc4.txt"] + "b.txt\tcut off\n", "line 4: this row has 2 cells"),
        (FILES["sentences.txt"], "no concordance was found"),
        (FILES["senseval.xml"].replace("<head>banks</head>", "banks"), "no word in <head>"),
        (FILES["senseval.xml"][:-30], "malformed or truncated"),
    ],
)
def test_bad_files_are_named_with_their_fault(write, content, message):
    with pytest.raises(InputError, match=rf"bad\.txt.*{message}"):
        load_concordance(write("bad.txt", content))


@pytest.mark.parametrize(
    ("content", "word", "expected"),
    [
        (
            "he said, the bank is shut, so\nin May, a bank failed, alas\n",
            "bank",
            ("he said, the", "bank", "is shut, so"),
        ),
        ("The banker left the bank early\n", "bank", ("The banker left the", "bank", "early")),
        ("She went home\nwe go in\nthey go out\n", "go.v", ("She", "went", "home")),
        ("doc#1 | we <coll>take</coll> <coll>off</coll> now\n", "", ("we", "take off", "now")),
        ("# Corpus: bnc\n\n#12\tthe river  < bank >  was wet\n", "", ("the river", "bank", "was wet")),
        (
            each('"The Long Title of a Victorian Novel";"prose";"Somebody with a Very Long Name";"{0}";"{1}";"{2}"'),
            "",
            LINES[0],
        ),
        ('"doc1";"the [sic] river";"bank";"was wet"\n', "", ("the [sic] river", "bank", "was wet")),
        ('"1";"the river";"bank";"at x.org"\n', "", ("the river", "bank", "at x.org")),
        ("a_very_long_file_name.txt\tthe\tgovernment\tof\n", "", ("the", "government", "of")),
        ("by the river\tbank\t\n" + each("{0}\t{1}\t{2}"), "", ("by the river", "bank", "")),
        ("1\tmy own \tbank—oh dear me\tb.txt\n", "bank.n", ("my own", "bank", "—oh dear me")),
    ],
)
def test_the_hit_is_found_among_lookalikes(write, content, word, expected):
    assert texts(write("lines.txt", content), word=word)[0] == expected


@pytest.mark.parametrize(
    ("content", "numbers"),
    [
        ("He sat by the shore\n" + each("{0} [{1}] {2}") + "# 1 in the list\n", "line 1, 5."),
        ("Results\n" + FILES["antconc4.txt"], "line 1."),
    ],
)
def test_no_line_is_left_out_in_silence(write, content, numbers):
    assert texts(write("lines.txt", content), remarks=(remarks := [])) == LINES
    assert len(remarks) == 1 and remarks[0].endswith(numbers)


def test_an_unusual_hit_column_is_reported(write):
    assert texts(write("lines.txt", each("{0}\t{1}\t{2}\tchecked")), remarks=(remarks := [])) == LINES
    assert "column 2 was taken as the hit" in remarks[0]


def test_python_lines_with_tokens_and_gaps():
    given = [(["the", "river"], "bank", None), {"left": "the river", "keyword": "bank", "right": float("nan")}]
    assert texts(given) == [("the river", "bank", "")] * 2


def test_json_lines_may_hold_tokens(write):
    (line,) = load_concordance(write("c.jsonl", '{"left": ["by", "the"], "keyword": "bank", "right": ["."]}'))
    assert line[:3] == ("by the", "bank", ".")


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("context_id\tword\tpositions\tcontext", "7\tграф\t4-9,14-18\t{}"),
        ("context_id\tword\tpositions\tcontext", "7\tграф\t4-8\t{}"),  # The end is the last letter.
        ("lemma\tdate\tidentifier\tcontext\tindexes_target_token", "граф\t[1900,1950]\t7\t{}\t4:9"),
        ("id;word;sentence;start;end", "7;граф;{};4;9"),
    ],
)
def test_the_keyword_may_be_given_by_offsets(write, header, row):
    path = write("uses.csv", f"{header}\n{row.format('Два графа или граф')}\n")
    assert load_concordance(path) == [("Два", "графа", "или граф", "7", "граф")]


def test_offsets_in_text_without_spaces(write):
    path = write("zh.jsonl", '{"text": "他去银行取钱", "span": [2, 4]}')
    assert texts(path) == [("他去", "银行", "取钱")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("key.csv", "Left,Key,Right\nwe met in,New York,. Then\n"),
        ("words.csv", "id,hit_size,S1,L3,L2,L1,R0,R1,R2\n1,2,1,we ,met ,in ,New ,York. ,Then \n"),
        ("antconc3.txt", "1\twe met in \tNew York. Then\ta.txt\n"),
        (
            "sketch.xml",
            "<concordance><lines><line><ref>d</ref><left_context>we met in /IN</left_context>"
            "<kwic> New /NP York /NP </kwic><right_context>. Then</right_context></line></lines></concordance>",
        ),
    ],
)
def test_more_exports(write, name, content):
    assert texts(write(name, content), word="New York") == [("we met in", "New York", ". Then")]


def test_antconc3_joins_lines_without_a_space(write):
    assert texts(write("a.txt", "1\tat the far \tbank.Then it rained\ta.txt\n"), word="bank")[0][1] == "bank"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("context\tpositions\nthe bank\t4-80\n", "line 2: '4-80' is no place in the context"),
        ("context\tpositions\nthe bank\t5-8\n", "line 2: the offsets start inside words"),
        (
            each("{0}\t{1}\t{2}", "Vorher\tTreffer\tNachher\n"),
            r"line 1: the header \(Vorher, Treffer, Nachher\) is unk",
        ),
        (each("{n}\tbank\t2\t4-8\t{0} {1} {2}", "nr\tterm\tsense\twhere\tuse\n"), "no concordance was found"),
        (each("bank\t[1900,1950]\t{0} {1} {2}"), "no concordance was found"),
        (each("0921356{n}-n\tfra:lemma\t{1}"), "no concordance was found"),
        ('{"tokens": ["the bank"]}\n', "this is JSON without the fields"),
        ("<?xml version='1.0'?><a>the [bank]</a>", "this is XML, but neither"),
        ("<html><p>the [bank]</p></html>", "this is a web page"),
    ],
)
def test_no_other_file_passes_for_a_concordance(write, content, message):
    with pytest.raises(InputError, match=message):
        load_concordance(write("bad.txt", content))
