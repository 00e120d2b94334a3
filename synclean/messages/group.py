"""The messages of the group job."""

from dataclasses import asdict
from typing import Any

from synclean.concordance.model import Line
from synclean.grouping.results import (
    Branch,
    CandidateSynset,
    Group,
    GroupedLine,
    GroupResult,
    Kind,
    UnusedSynset,
    WordGroups,
)
from synclean.grouping.settings import GroupSettings
from synclean.messages import common
from synclean.v1 import group_pb2

_CODE_OF_KIND: dict[Kind, group_pb2.GroupKind.ValueType] = {
    "": group_pb2.GROUP_KIND_UNSPECIFIED,
    "idiom": group_pb2.GROUP_KIND_IDIOM,
    "name": group_pb2.GROUP_KIND_NAME,
}
_KIND_OF_CODE = {code: kind for kind, code in _CODE_OF_KIND.items()}


def settings_to_message(settings: GroupSettings) -> group_pb2.GroupSettings:
    return group_pb2.GroupSettings(**common.settings_to_fields(settings, group_pb2.GroupSettings))


def settings_from_message(message: group_pb2.GroupSettings) -> GroupSettings:
    return GroupSettings(**common.settings_from_message(message))


def line_to_message(line: Line) -> group_pb2.Line:
    return group_pb2.Line(**line._asdict())


def line_from_message(message: group_pb2.Line) -> Line:
    return Line(message.left, message.keyword, message.right, message.id, message.word)


def result_to_message(result: GroupResult) -> group_pb2.GroupConcordanceResponse:
    lines = [
        group_pb2.GroupedLine(line=line_to_message(line), group=group, leaf=leaf, confidence=confidence, file=file)
        for line, group, leaf, confidence, file in result.lines
    ]
    words = [
        group_pb2.WordGroups(
            word=word.word,
            groups=[group_pb2.Group(**_with_kind_code(asdict(group))) for group in word.groups],
            dendrogram=common.dendrogram_to_message(word.dendrogram),
            unused_synsets=[group_pb2.UnusedSynset(**synset._asdict()) for synset in word.unused_synsets],
            synsets=[group_pb2.CandidateSynset(**synset._asdict()) for synset in word.synsets],
            branches=[group_pb2.Branch(**_with_kind_code(branch._asdict())) for branch in word.branches],
        )
        for word in result.words
    ]
    return group_pb2.GroupConcordanceResponse(
        lines=lines, words=words, lang=result.lang, evidence=result.evidence, remarks=result.remarks
    )


def result_from_message(message: group_pb2.GroupConcordanceResponse) -> GroupResult:
    lines = [GroupedLine(line_from_message(m.line), m.group, m.leaf, m.confidence, m.file) for m in message.lines]
    words = [
        WordGroups(
            word.word,
            [_group_from_message(group) for group in word.groups],
            common.dendrogram_from_message(word.dendrogram),
            [UnusedSynset(synset.id, synset.gloss) for synset in word.unused_synsets],
            [CandidateSynset(synset.id, synset.gloss, synset.literals[:]) for synset in word.synsets],
            [Branch(b.node, b.label, b.collocates[:], _KIND_OF_CODE.get(b.kind, ""), b.phrase) for b in word.branches],
        )
        for word in message.words
    ]
    return GroupResult(lines, words, message.lang, message.evidence[:], message.remarks[:])


def _with_kind_code(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {"kind": _CODE_OF_KIND[fields["kind"]]}


def _group_from_message(m: group_pb2.Group) -> Group:
    link = m.synset, m.gloss, m.missing_sense
    kind = _KIND_OF_CODE.get(m.kind, "")
    return Group(m.number, m.label, m.size, m.collocates[:], m.typical_lines[:], *link, kind, m.phrase)
