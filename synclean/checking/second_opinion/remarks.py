"""Telling the user what will be sent, how the model did, and what it cost."""

from collections.abc import Sequence

from synclean.checking.second_opinion.asking import Interview
from synclean.checking.second_opinion.questions import Question
from synclean.checking.second_opinion.weighing import Skill

NOTHING_TO_ASK = (
    "The language model was not asked: no open pair has source words or a gloss to tell its meaning. "
    "A source wordnet gives those to a synset with an id."
)
NO_CONTROLS = (
    "The language model was not asked: too few pairs of this language are sure enough to test it on. "
    "A reference in the language gives those."
)


def announcement(name: str, pairs: int, controls: int) -> str:
    sent = [_counted(count, noun) for count, noun in ((pairs, "pair"), (controls, "control pair")) if count]
    return f"Sending {' and '.join(sent)} to the language model {name}."


def evidence(name: str, pairs: int, skill: Skill) -> str:
    return f"language model ({name}: {_counted(pairs, 'pair')}, weight {skill.weight:.2f})"


def on_skill(name: str, skill: Skill, controls: int) -> str:
    result = f"The language model {name} got {skill.correct} of {controls} control pairs right"
    if skill.answered < controls:
        result += f", and gave no usable answer to {controls - skill.answered}"
    if skill.weight:
        return f"{result}, so its weight is {skill.weight:.2f}."
    return f"{result}. That is too weak: its weight is 0, the rest was not sent, and no score has changed."


def on_cost(interview: Interview, questions: Sequence[Question], skill: Skill) -> str:
    cached = len(interview.answers.keys() - interview.sent)
    if not interview.sent:
        return f"Nothing was sent to it: {_counted(cached, 'answer')} came from the cache."
    tokens = f"{interview.tokens_in:,} tokens in and {interview.tokens_out:,} out"
    said = f"It was sent {_counted(len(interview.sent), 'pair')} in {_counted(interview.requests, 'request')}: "
    said += f"{tokens}." if interview.tokens_in else "its server did not count the tokens."
    if cached:
        said += f" {_counted(cached, 'answer')} came from the cache."
    if skill.weight and (missing := len(set(questions) - interview.answers.keys())):
        said += f" For {_counted(missing, 'pair')} it gave no usable answer; a rerun asks again."
    return said


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
