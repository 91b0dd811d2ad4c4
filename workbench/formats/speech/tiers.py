"""Time-aligned tiers, as in ELAN and Praat: finding those that hold speech, and merging them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from workbench.formats.metadata import spoken
from workbench.formats.prose.plain_text import from_parts
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

_SPEECH = re.compile(
    r"words?|wrd|utt(erances?)?|sentences?|phrases?|speech|spch|text|te?xt?|transcri\w+|ort(ho\w*)?"
    r"|ipus?|tokens?|turns?|default"
)
_OTHER = re.compile(
    r"pho(n(e|es|emes?|etics?|ology|ological)?)?|phn|ipa|sampa|mau|kan|segments?|syll\w*|tones?|tobi"
    r"|breaks?|pitch|accents?|stress|prosody|vowels?|vot|gloss\w*|gls|ge|ft|translations?|mb|mor"
    r"|morph\w*|lemmas?|pos|ps|gra|ref|id|segnum|comments?|notes?|misc|gest\w*|gaze|hands?|[lr]h"
    r"|actions?|events?|noises?|silences?|codes?|coding|topics?"
)
"""Words in a tier's name that say what it holds."""
_CODE = re.compile(
    r"\(\([^()]*\)\)|\([\d.]+\)|\[[^\[\]]*\]|<[^<>]*>|\{[^{}]*\}"
    r"|(?<!\S)(?:sil|sp|spn|xxx|[#+*@_])(?!\S)"
)
_WORD = re.compile(r"[A-Za-zÀ-ž'’-]{2,}|[aAI]")
_PAUSE = 0.5
"""In seconds. A silence as long ends an utterance, in a tier of single words."""


@dataclass(frozen=True, slots=True)
class Utterance:
    """What one person says, and when, in seconds."""

    text: str
    speaker: str = ""
    start: float | None = None
    end: float | None = None


@dataclass(frozen=True, slots=True)
class Tier:
    """A named row of annotations."""

    name: str
    annotations: Sequence[Utterance]
    participant: str = ""
    kind: str = ""
    """Its type's name."""
    parent: str = ""

    @property
    def _own_name(self) -> str:
        """Less what the aligners WebMAUS and SPPAS add, as in `ORT-MAU`."""
        return re.sub(r"(?<=\w)(-MAU|Align)$", "", self.name)

    def named(self, pattern: re.Pattern[str]) -> bool:
        """In ELAN's `tx@Ann`, only the part before the speaker counts."""
        label = re.sub(
            r"(?<=[a-z])(?=[A-Z])", " ", f"{self._own_name.partition('@')[0]} {self.kind}"
        )
        return any(map(pattern.fullmatch, re.findall(r"[a-z]+", label.lower())))

    @property
    def speaker(self) -> str:
        if "@" in self.name:
            return self.participant or self.name.rpartition("@")[2]
        words = re.findall(r"[^\W_]+", self._own_name)
        rest = [word for word in words if not _SPEECH.fullmatch(word.lower())]
        return self.participant or (self.name if rest == words else " ".join(rest))

    @property
    def is_by_word(self) -> bool:
        return len(self.words) < 1.2 * len(self.annotations)

    @property
    def words(self) -> list[str]:
        return [word for said in self.annotations for word in re.findall(r"[\w'’-]+", said.text)]


def _without_codes(tier: Tier) -> Tier:
    cleaned = (replace(a, text=" ".join(_CODE.sub(" ", a.text).split())) for a in tier.annotations)
    return replace(tier, annotations=[said for said in cleaned if said.text])


def _may_be_speech(tier: Tier) -> bool:
    is_persons = tier.name == tier.participant and tier.kind != "codes"  # Initials such as MB.
    if (tier.named(_OTHER) and not is_persons) or (tier.parent and not tier.named(_SPEECH)):
        return False
    words = tier.words
    return 2 * sum(1 for w in words if _WORD.fullmatch(w)) > len(words)


def _repeats(tier: Tier, other: Tier) -> bool:
    """Whether it annotates the speech of another tier, as a tier of words does."""
    if tier.speaker == other.speaker and other.named(_SPEECH):
        return True
    start = tier.annotations[0].start or 0
    if not any((said.start or 0) <= start < (said.end or 0) for said in other.annotations):
        return False
    own, theirs = ([word.lower() for word in found.words] for found in (tier, other))
    pairs = set(pairwise(own))
    shared = pairs.intersection(pairwise(theirs))
    return len(shared) > 0.7 * len(pairs) and not (tier.participant and other.participant)


def _speech_tiers(tiers: Sequence[Tier]) -> list[Tier]:
    """One for each speaker, and of utterances rather than of words."""
    possible = list(filter(_may_be_speech, tiers))
    names = {tier.name for tier in possible}
    chosen: list[Tier] = []
    for tier in sorted(
        possible,
        key=lambda tier: (tier.is_by_word, not tier.named(_SPEECH), -len(tier.words)),
    ):
        if tier.parent not in names and not any(_repeats(tier, other) for other in chosen):
            chosen.append(tier)
    return chosen


def _utterances(tier: Tier) -> Iterator[Utterance]:
    by_word = tier.is_by_word
    run: list[Utterance] = []
    for said, following in zip(tier.annotations, [*tier.annotations[1:], None], strict=True):
        run.append(said)
        resumes = following.start if following else None
        if not by_word or resumes is None or said.end is None or resumes - said.end >= _PAUSE:
            yield Utterance(" ".join(u.text for u in run), tier.speaker, run[0].start, said.end)
            run = []


def from_tiers(name: str, tiers: Sequence[Tier], sentences: SentenceMode | None) -> Imported:
    """The utterances of all speakers in order of time, with a note of the tiers left out."""
    filled = [tier for tier in map(_without_codes, tiers) if tier.annotations]
    chosen = _speech_tiers(filled)
    others = ", ".join(tier.name for tier in filled if tier not in chosen)
    if others and not chosen:
        raise WorkbenchError(
            f"{name} has no tier of speech among {others}. Name the one with the words `speech`."
        )
    said = sorted((u for tier in chosen for u in _utterances(tier)), key=lambda u: u.start or 0)
    parts = ((f"{u.text}\n\n", spoken(u.speaker, u.start, u.end)) for u in said)
    imported = from_parts(name, parts, sentences)
    note = f"Read from {name}: {', '.join(t.name for t in chosen)}. Tiers left out: {others}."
    return imported.with_notes(note) if others else imported
