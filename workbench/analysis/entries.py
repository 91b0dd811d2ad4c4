"""Chooses among the entries that a form could belong to: `lay` or `lie`, `glasses` or `glass`."""

from collections.abc import Sequence
from functools import cache, cached_property
from math import log, log1p

import msgspec
import numpy as np

from workbench.analysis.collocations.fit import sense_directions
from workbench.analysis.english import word_lists
from workbench.analysis.lemmas import Entries, bases, is_acronym
from workbench.analysis.likeliest_arcs import Arcs, likeliest_arcs
from workbench.analysis.linear import dot, read_model
from workbench.analysis.morphology.classifier import classify
from workbench.analysis.senses.trained_senses import TrainedSenses
from workbench.lexicon.wordnet import WordNet
from workbench.model.tags import WORDNET_POS
from workbench.model.text import Sentence
from workbench.neural.output import EncoderOutput
from workbench.neural.vectors import softmax, unit

ENTRIES = "entries.json"
_UNINFLECTED = ("VB", "VBP")
_LISTS = word_lists("words")["lemmas"]
_FLOOR = 0.01
"""No tagger is surer than this."""


class EntryModel(msgspec.Struct, frozen=True):
    """A conditional logit, which `workbench train lemmas` makes."""

    weights: dict[str, float]


@cache
def _shipped() -> EntryModel:
    return read_model(ENTRIES, EntryModel)


class EntryChooser:
    """For one sentence. Its morphology is worked out only if some verb needs it."""

    def __init__(
        self,
        wordnet: WordNet,
        senses: TrainedSenses,
        sentence: Sentence,
        tags: Sequence[str],
        encoded: EncoderOutput,
        model: str = "fast",
    ) -> None:
        self._wordnet, self._senses, self._model = wordnet, senses, model
        self._sentence, self._tags, self._encoded = sentence, tags, encoded
        self._words = [form.lower() for form in sentence.forms]

    @cached_property
    def _arcs(self) -> Arcs:
        return likeliest_arcs(self._encoded, range(len(self._words)))

    @cached_property
    def _morphology(self) -> tuple[np.ndarray, np.ndarray]:
        """Each class's Penn tag, and the tokens' probabilities of each."""
        arcs = [(arc.head + 1, arc.relation) for arc in self._arcs.values()]
        classifier, scores = classify(self._sentence, self._tags, arcs, self._encoded, self._model)
        allowed = classifier.allowed_for(self._tags)
        return classifier.columns[0], softmax(np.where(allowed, scores, -100))

    def _tagged(self, at: int, *xpos: str) -> float:
        classes, probabilities = self._morphology
        return float(probabilities[at, np.isin(classes, xpos)].sum())

    def features(self, at: int) -> dict[str, dict[str, float]]:
        """By entry, or nothing where the token has one at most."""
        word, pos = self._words[at], self._tags[at]
        entries = bases(self._wordnet, word, pos) if pos in WORDNET_POS else ()
        if len(entries) < 2 or is_acronym(self._wordnet, self._sentence.tokens[at].form, pos):
            return {}
        vector, found = unit(self._encoded.words[at]), {}
        for entry in entries:
            kind = "itself" if entry == word else "inflected"
            features = {f"{pos} {kind}": 1.0, f"{word} {pos} {entry}": 1.0}
            features[f"{pos} frequency"] = log1p(self._wordnet.frequency(entry, pos)) / 2
            features["frequency"] = features[f"{pos} frequency"]
            if (directions := sense_directions(self._senses, entry, pos)).any():
                cosines = directions @ vector
                features["fit"] = features[f"{pos} fit"] = 5 * float(cosines.max())
                features["fit of the first sense"] = 2 * float(cosines[0])
            else:
                features["no vector"] = 1.0
            found[entry] = features
        return found

    def _grammar(self, at: int, entry: str) -> float:
        """The log-probability of the tense and the object that a verb would have, as this entry.

        It is not fitted: the encoder knows SemCor's senses too well for it to count there.
        """
        word = self._words[at]
        if self._tags[at] != "VERB" or not self._wordnet.has(word, "VERB"):
            return 0.0
        plain = self._tagged(at, *_UNINFLECTED)
        misfit = entry in _LISTS["intransitive_verbs"] and self._has_object(at)
        return log(_FLOOR + (plain if entry == word else 1 - plain)) + misfit * 2 * log(_FLOOR)

    def _has_object(self, verb: int) -> bool:
        return any(arc[:2] == (verb, "obj") for arc in self._arcs.values())

    def _contracted(self, at: int) -> str | None:
        """The lemma of `'s` or `'d`, where it is neither `be` nor `would`."""
        words, (verb, relation, _) = self._words, self._arcs[at]
        if verb <= at or "AUX" in self._tags[at + 1 : verb]:
            return None
        if words[at] == "'d" and words[verb] in _LISTS["bare_participles"]:
            # The tagger can only guess the form of such a verb.
            marked = not _LISTS["perfect_cues"].isdisjoint(words[at + 1 :])
            return "have" if marked and _LISTS["conditional_cues"].isdisjoint(words) else None
        if self._tagged(verb, "VBN", "VBD") < 0.5:  # `What's he want?`
            asks = at > 0 and words[at - 1] in _LISTS["question_words"] and verb > at + 1
            return "do" if asks and words[at] == "'s" and self._tagged(verb, "VB") > 0.5 else None
        if words[at] == "'d" or self._has_object(verb):
            return "have"
        # `She's eaten`, but not `it's eaten raw` or `she's loved by all`.
        beyond = zip(words[verb + 1 :], self._tags[verb + 2 :], strict=False)
        agent = next(beyond, None) in (("by", "DET"), ("by", "PRON"), ("by", "PROPN"))
        return "have" if relation == "aux" and not agent else None

    def entries(self) -> Entries:
        """For each token that has several, by its index: their probabilities, best first."""
        weights, chosen = _shipped().weights, {}
        for at, (word, tag) in enumerate(zip(self._words, self._tags, strict=True)):
            if tag == "AUX" and word in ("'s", "'d") and (lemma := self._contracted(at)):
                chosen[at] = [(lemma, 1.0)]
            elif found := self.features(at):
                scores = [self._grammar(at, e) + dot(weights, row) for e, row in found.items()]
                ranked = zip(found, softmax(np.array(scores)).tolist(), strict=True)
                chosen[at] = sorted(ranked, key=lambda entry: -entry[1])
        return chosen
