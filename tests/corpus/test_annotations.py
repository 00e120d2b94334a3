"""Tags and lemmas as real treebanks and taggers write them."""

import pytest

import synclean


@pytest.fixture
def vertical(write, tmp_path):
    """An index of tokens given as `word/tag/lemma`."""

    def index(lang, tokens):
        path = write("c.vert", "".join(token.replace("/", "\t") + "\n" for token in tokens.split()))
        synclean.build_index(path, tmp_path / "index", lang, columns=["word", "tag", "lemma"])
        return synclean.open_corpus(tmp_path / "index")

    return index


@pytest.mark.parametrize(
    ("lang", "tokens", "noun", "verb"),
    [
        ("et", "Vana/A/vana koer/S/koer magab/V/magama täna/D/täna ./Z/.", "koer", "magama"),
        ("et", "Vana/A.sg.n/vana koer/S.sg.n/koer magab/V.b/magama", "koer", "magama"),
        ("et", "koer/N/koer magab/V/magama laua/N/laud all/S/all", "koer", "magama"),
        ("sl", "Star/Ppnmein/star pes/Somei/pes spi/Ggnste/spati na/Dm/na soncu/Sosem/sonce", "pes", "spati"),
        ("sl", "Star/Agpmsnn/star pes/Ncmsn/pes spi/Vmpr3s/spati na/Sl/na soncu/Ncnsl/sonce", "pes", "spati"),
        ("it", "Il/RD/il cane/S/cane dorme/V/dormire in/E/in 2/N/2 case/S/casa", "cane", "dormire"),
    ],
)
def test_the_tag_set_is_told_from_the_whole_corpus(vertical, lang, tokens, noun, verb):
    corpus = vertical(lang, tokens)
    assert [corpus.find(word, pos).count for word in (noun, verb) for pos in "nv"] == [1, 0, 0, 1]


def test_an_unknown_tag_set_that_shares_some_letters_hides_no_hit(vertical):
    corpus = vertical("ru", "Старый/A/старый пёс/S/пёс спит/V/спать на/PR/на полу/S/пол")
    assert (corpus.tagged, corpus.find("пёс", "n").count) == (False, 1)


@pytest.mark.parametrize(
    ("lang", "token", "literal"),
    [
        ("fi", "rautatiellä/NOUN/rauta#tie", "rautatie"),
        ("fi", "tv-ohjelman/NOUN/tv#ohjelma", "tv-ohjelma"),
        ("et", "raudteel/NOUN/raud_tee", "raudtee"),
        ("et", "õpetamise/NOUN/õpeta=mine", "õpetamine"),
    ],
)
def test_marks_between_the_parts_of_a_lemma_are_dropped(vertical, lang, token, literal):
    assert vertical(lang, token).find(literal, "n").count == 1


def test_a_mark_that_the_word_has_stays(vertical):
    assert "file_name" in vertical("en", "file_names/NOUN/file_name").keys[1]


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"{n}\t{word}\t{word}" + "\t_" * 7 + "\n" for n, word in enumerate(["the", "lemma", "is", "long"], 1)),
        "Contents:\n- the lemma\n- its proof\n",
    ],
)
def test_text_that_starts_like_another_kind_of_file_is_read(write, text):
    assert synclean.open_corpus(write("c.txt", text), "en").find("lemma").count == 1
