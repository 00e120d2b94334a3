import pytest

import synclean
from group_samples import bank_lines


def words(keywords, lang):
    result = synclean.group([("a", keyword, "b") for keyword in keywords], lang=lang, model="none")
    return [row.word for row in result.rows()]


def test_a_homograph_stays_with_its_own_forms():
    assert words(["saw", "saws"], "en") == ["saw", "saw"]
    assert words(["saw", "sees"], "en") == ["see", "see"]
    assert words(["Schloss", "Schlösser"], "de") == ["schloss", "schloss"]


def test_german_nouns_keep_their_capital_for_the_lemmatiser():
    assert words(["Spiele", "spiele"], "de") == ["spiel", "spielen"]


def test_written_tags_do_not_change_the_default_groups():
    def tagged(text):
        return " ".join(f"{token}/NN" for token in text.split())

    def outcome(lines):
        return [(r.word, r.group, r.label, r.confidence) for r in synclean.group(lines, lang="en", model="none").rows()]

    lines = [line[:3] for line in bank_lines(money=20, river=15)]
    assert outcome([tuple(map(tagged, line)) for line in lines]) == outcome(lines)


def test_chinese_lines_with_peking_tags():
    lines = [("他/r 在/p", "打/v", "电话/n"), ("他/r 在/p", "打/v", "篮球/n"), ("小王/nr", "打/v", "电话/n")]
    rows = synclean.group(lines, lang="zh", method="positional", tags=True, groups=2).rows()
    assert [(row.word, row.group) for row in rows] == [("打", 1), ("打", 2), ("打", 1)]


def test_a_word_with_its_part_of_speech_is_found_in_a_corpus(write):
    corpus = write("c.txt", "The line is busy.\nWe stood in line.\n")
    assert len(synclean.group(corpus=corpus, word="line.n", lang="en", model="none").lines) == 2


@pytest.mark.parametrize("setting", [{"groups": 2.5}, {"groups": "2"}, {"seed": None}, {"threshold": "0.5"}])
def test_settings_of_the_wrong_type(setting):
    with pytest.raises(synclean.InputError, match=next(iter(setting))):
        synclean.GroupSettings(**setting)
