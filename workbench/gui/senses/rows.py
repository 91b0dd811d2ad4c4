"""What the sense panel says of a word and of each of its senses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workbench.editing.state import SentenceState
from workbench.gui import appearance, wording
from workbench.gui.desk import Desk
from workbench.model.analysis import Target
from workbench.model.decisions import NoteDecision, of_kind
from workbench.model.descriptions import VERDICTS


@dataclass(frozen=True, slots=True)
class SenseRow:
    """The view model of one sense in the list."""

    key: str
    number: int
    name: str
    synonyms: str
    gloss: str
    example: str
    p: float | None
    likeliest: bool
    confirmed: bool

    @property
    def text(self) -> str:
        return f"{self.name} {self.synonyms}".strip() + f": {self.gloss} {self.example}"


def _entries(desk: Desk, target: Target) -> Iterator[tuple[str, str, str, str]]:
    """Each sense's key, synonyms, gloss and example."""
    if wordnet := desk.wordnet:
        for sense in wordnet.senses(target.lemma, target.pos):
            synset = wordnet.synset(sense.synset)
            synonyms = ", ".join(word for word in synset.words if word.lower() != sense.lemma)
            # Some of the synset's examples are about its other words.
            example = min(synset.examples, key=lambda text: sense.lemma[:4] not in text, default="")
            yield sense.key, wording.spaced(synonyms), synset.definition, example and f"“{example}”"
    for own in desk.own_senses(target.lemma, target.pos):
        yield own.key, "(this project's own)", own.gloss, ""


def sense_rows(desk: Desk, target: Target) -> list[SenseRow]:
    chances, best = dict(target.senses), target.likeliest
    confirmed = target.decision.keys if target.decision else ()
    return [
        SenseRow(
            key,
            number,
            f"{target.lemma}#{number}",
            synonyms,
            gloss,
            example,
            chances.get(key),
            best is not None and best[0] == key,
            key in confirmed,
        )
        for number, (key, synonyms, gloss, example) in enumerate(_entries(desk, target), 1)
    ]


def leaders_of(rows: Sequence[SenseRow]) -> str:
    """The likeliest few, which in WordNet's order may be far out of view."""
    ranked = sorted(((row.p or 0, row.number) for row in rows), reverse=True)[:3]
    leaders = [f"#{number} {wording.percent(p)}" for p, number in ranked if p >= 0.02]
    return "  ·  ".join([wording.counted(len(rows), "sense"), *leaders]) if rows else ""


def remarks_on(state: SentenceState, tokens: Sequence[int], has_senses: bool) -> Iterator[str]:
    """Why a word has no sense, and its notes."""
    target = state.target_at(tokens[0])
    if target is None:
        word = appearance.words(state, tokens)
        yield f"“{word}” takes no sense here. To give it one, change its part of speech."
    elif target.decision and not target.decision.keys:
        yield f"✓ Marked: {VERDICTS[target.decision.verdict]}."
    elif not has_senses:
        entry = f"{wording.POS_NAMES[target.pos]} “{wording.spaced(target.lemma)}”"
        yield f"WordNet lacks the {entry}. Correct its part of speech or lemma, or add a sense."
    for note in of_kind(state.decisions, NoteDecision):
        if note.token in tokens:
            yield f"✎ {note.text}"
