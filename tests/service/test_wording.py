"""A caller over RPC reads of request fields, and the command's user of options."""

import pytest

from synclean import Line
from synclean.v1 import check_pb2, service_pb2
from synclean_client import CheckSettings, Client, GroupSettings, InputError
from synclean_client.commands.evidence import evidence_options
from synclean_server.wording import SERVER_OPTIONS, Wording

POSITIONAL = GroupSettings(method="positional", max_lines=5)


@pytest.mark.parametrize(
    ("request_type", "text", "expected"),
    [
        (check_pb2.CheckSynsetRequest, "Name one with --corpus.", "Name one with `corpus`."),
        (check_pb2.CheckSynsetRequest, "--error-rate or --id", "`settings.error_rate` or `synset.id`"),
        (check_pb2.CheckSynsetsRequest, "Use --source.", "Use `source`. (`source` is an option of the server.)"),
        (
            service_pb2.StreamGroupConcordanceRequest,
            "give --one-word, --model or --source",
            "give `settings.one_word`, `model` or `source` (`model` and `source` are options of the server)",
        ),
        (check_pb2.CheckSynsetRequest, "a--top, --top-hat, x/--top and --other", None),
    ],
)
def test_options_become_fields(request_type, text, expected):
    assert Wording(request_type.DESCRIPTOR, []).reworded(text) == (expected or text)


def test_every_source_of_evidence_is_known_as_the_servers():
    options = evidence_options(lambda: None).__click_params__
    assert {option.opts[0].removeprefix("--") for option in options} <= SERVER_OPTIONS


@pytest.mark.parametrize(
    ("name_options", "max_lines", "corpus"),
    [(False, "`settings.max_lines`", "`corpus`"), (True, "--max-lines", "--corpus")],
)
def test_remarks_and_errors_over_rpc(example_server, name_options, max_lines, corpus):
    with Client(example_server, name_options=name_options) as client:
        remarks = client.group_concordance(word="rive", corpus="fr", settings=POSITIONAL).remarks
        with pytest.raises(InputError) as raised:
            client.check_synset(["rive", "berge"], settings=CheckSettings(method="cluster"))
    assert any(f"{max_lines} changes that" in remark for remark in remarks)
    assert any("--" in remark for remark in remarks) == name_options
    assert str(raised.value).endswith(corpus) and raised.value.field == "corpus"


def test_a_callers_text_is_quoted_unchanged(example_server):
    lines = [Line("la ", "rive", "", "--seed"), Line("une ", "--LANG", "", "--seed")]
    with Client(example_server) as client:
        remarks = " ".join(client.group_concordance(lines, lang="fr", settings=POSITIONAL).remarks)
        with pytest.raises(InputError, match="served as 'my --corpus'"):
            client.check_synset(["rive"], corpus="my --corpus")
    assert "share an id (--seed)" in remarks and "`lang`" not in remarks and "`settings.one_word`" in remarks
