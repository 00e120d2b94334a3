"""Conversions that several calls share."""

from collections.abc import Iterator
from typing import Any

from google.protobuf.message import Message

from synclean import limits
from synclean.errors import InputError
from synclean.numeric.dendrogram import Dendrogram, Merge
from synclean.v1 import common_pb2
from synclean.wordnet.model import canonical_pos

FIELD_TRAILER = "synclean-field"
# With this header, remarks and errors name the command's options instead of request fields.
OPTION_WORDING = ("synclean-wording", "options")
# gRPC's default of 4 MB is less than real requests and replies need, and each end has its own limit.
SIZE_OPTIONS = [
    ("grpc.max_send_message_length", limits.MESSAGE_BYTES),
    ("grpc.max_receive_message_length", limits.MESSAGE_BYTES),
]

_POS = {
    "": common_pb2.PART_OF_SPEECH_UNSPECIFIED,
    "n": common_pb2.PART_OF_SPEECH_NOUN,
    "v": common_pb2.PART_OF_SPEECH_VERB,
    "a": common_pb2.PART_OF_SPEECH_ADJECTIVE,
    "r": common_pb2.PART_OF_SPEECH_ADVERB,
}
_POS_NAMES = {number: name for name, number in _POS.items()}


def pos_to_message(pos: str) -> "common_pb2.PartOfSpeech.ValueType":
    return _POS[canonical_pos(pos)]


def pos_from_message(pos: "common_pb2.PartOfSpeech.ValueType") -> str:
    """A number that the contract lacks stays a number, and is refused where it is used."""
    return _POS_NAMES.get(pos, str(pos))


def dendrogram_to_message(dendrogram: Dendrogram) -> common_pb2.Dendrogram:
    merges = [common_pb2.Merge(**merge._asdict()) for merge in dendrogram.merges]
    return common_pb2.Dendrogram(merges=merges, cut_height=dendrogram.cut_height)


def dendrogram_from_message(message: common_pb2.Dendrogram) -> Dendrogram:
    return Dendrogram([Merge(m.left, m.right, m.height, m.size) for m in message.merges], message.cut_height)


def _enum_prefix(enum: Any) -> str:
    return enum.values_by_number[0].name.removesuffix("UNSPECIFIED")


def settings_to_fields(settings: Any, message_type: type[Message]) -> dict[str, Any]:
    """The fields of a settings message from a dataclass with the same names. `verb-after` is `CONTEXT_VERB_AFTER`."""
    fields = {name: value for name in settings.__dataclass_fields__ if (value := getattr(settings, name)) is not None}
    for name, value in fields.items():
        if enum := message_type.DESCRIPTOR.fields_by_name[name].enum_type:
            fields[name] = _enum_prefix(enum) + value.upper().replace("-", "_")
    return fields


def settings_from_message(message: Message) -> dict[str, Any]:
    """The keywords of a settings dataclass. What the message leaves unset keeps its default."""
    keywords = {}
    for field, value in message.ListFields():
        if enum := field.enum_type:
            if value not in enum.values_by_number:
                raise InputError(f"{value} is no value of {enum.name}", f"settings.{field.name}")
            value = enum.values_by_number[value].name.removeprefix(_enum_prefix(enum)).lower().replace("_", "-")
        keywords[field.name] = value
    return keywords


def in_batches(messages: Iterator[Any], batch_bytes: int = 2**18) -> Iterator[list[Any]]:
    """Group small messages, since each message of a stream costs far more than its bytes."""
    batch, size = [], 0
    for message in messages:
        batch.append(message)
        size += message.ByteSize() + 4
        if size >= batch_bytes:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
