"""Features that match exactly. Each pairs something about a sense with something in the text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import log2
from typing import NamedTuple

import numpy as np

from workbench.analysis.relation_table import DETERMINER, OBJECT
from workbench.analysis.taggers import features
from workbench.analysis.taggers.first_sense import smoothed
from workbench.analysis.taggers.glosses import load_glosses
from workbench.analysis.taggers.maxent.settings import Group
from workbench.analysis.taggers.tagger import Entry, Floats, TaggerInput, sense_name, synset_key
from workbench.analysis.taggers.trained import outcome
from workbench.lexicon.names import FRAMES
from workbench.lexicon.sense_keys import supersense_of
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Target
from workbench.model.progress import Progress, silent

_FRAME_KINDS = {
    "no object": r"----s$",
    "object": r"----s some\w+$",
    "object and more": r"----s some\w+ ",
    "preposition": r"----(s|ing) (PP|to some|on some)",
    "clause": r"CLAUSE",
    "verb": r"----s (to |whether )?(INFINITIVE|VERB)",
    "adjective": r"----s Adjective",
}
_OVERLAP_STEPS = np.array([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.999])
_COUNT_STEPS = np.array([1, 2, 3, 5, 10, 25])


class FeatureBlock(NamedTuple):
    """A feature template: any of its features can be conjoined with a sense's outcome."""

    kind: str
    outcomes: Sequence[str]
    """One for each sense."""
    features: Sequence[str]


def frame_kinds(frames: Sequence[int]) -> list[str]:
    """What can follow a verb with these of WordNet's frames."""
    texts = [FRAMES[frame] for frame in frames]
    return [kind for kind, shape in _FRAME_KINDS.items() if any(re.search(shape, t) for t in texts)]


class WordFeatures:
    """The maximum-entropy tagger's feature extractor for all but local contexts."""

    def __init__(
        self, wordnet: WordNet, groups: Sequence[Group], progress: Progress = silent
    ) -> None:
        self._wordnet, self._groups = wordnet, groups
        self._glosses = load_glosses(wordnet, progress) if "dictionary" in groups else None
        self._kinds = lru_cache(1 << 14)(self._find_kinds)
        self._class_of = lru_cache(1 << 16)(self._first_class)

    def _find_kinds(self, entry: Entry) -> tuple[list[str], list[str], list[str]]:
        """Each sense's lexicographer file, hypernym and frames."""
        wordnet, senses = self._wordnet, self._wordnet.senses(*entry)

        def parent(synset: int) -> str:
            related = wordnet.synset_relations.of(synset)
            heads = related.get("similar to", [])
            above = wordnet.hypernyms(synset) or (heads if len(heads) == 1 else [synset])
            return sense_name(wordnet, synset_key(wordnet, above[0]))

        return (
            [f"any {supersense_of(sense.key)}" for sense in senses],
            [f"any {entry[1].lower()} under {parent(sense.synset)}" for sense in senses],
            [f"any verb with frames for {', '.join(frame_kinds(s.frames))}" for s in senses],
        )

    def _first_class(self, lemma: str, pos: str) -> str:
        keys = self._wordnet.keys(lemma, pos)
        return supersense_of(keys[0]) if keys else "unknown"

    def _neighbour_features(self, tagger_input: TaggerInput, target: Target) -> list[str]:
        """The words that are linked to the target or next to it, and the classes of those."""
        found = []
        for relation in target.context:
            found.append(f"{relation.key}: {relation.lemma}")
            pos = "VERB" if tagger_input.tags[relation.token - 1] == "VERB" else "NOUN"
            if relation.key != DETERMINER:
                found.append(f"{relation.key}: {self._class_of(relation.lemma, pos)}")
        sides = features.neighbours(tagger_input, target, 4)
        for side, entries in zip(("before", "after"), sides, strict=True):
            found += [f"{side}: {self._class_of(*entry)}" for entry in entries[:2]]
            found += [f"near: {lemma}" for lemma, _ in entries]
        return list(dict.fromkeys(found))

    def _classes(self, tagger_input: TaggerInput, target: Target) -> list[FeatureBlock]:
        files, parents, frames = self._kinds((target.lemma, target.pos))
        word_before, word_after, two_before, _, two_after, *_ = features.collocations(
            tagger_input, target
        )
        tag_before, tag_after, *_, two_tags, three_tags = features.tag_patterns(
            tagger_input, target
        )
        syntax = [f"has: {key}" for key in dict.fromkeys(r.key for r in target.context)]
        syntax += [f"has: no {OBJECT}"] * (bool(syntax) and f"has: {OBJECT}" not in syntax)
        form = tagger_input.sentence.tokens[target.tokens[0] - 1].form
        last = "ing" if form.endswith("ing") else form[-1:].lower()
        ending = f"ending: {'none' if form.lower() == target.lemma else last}"
        capital = f"capital: {'yes' if form[:1].isupper() and target.tokens[0] > 1 else 'no'}"
        common = [
            word_before,
            word_after,
            tag_after,
            *syntax,
            *self._neighbour_features(tagger_input, target),
        ]
        blocks = [
            FeatureBlock(
                "file", files, [*common, two_before, two_after, tag_before, ending, capital]
            ),
            FeatureBlock("parent", parents, common),
        ]
        if target.pos == "VERB":
            following = [word_after, tag_after, two_tags, three_tags]
            blocks.append(FeatureBlock("frames", frames, [*following, *syntax, ending]))
        return blocks

    def _dictionary(
        self, tagger_input: TaggerInput, target: Target, counts: Floats
    ) -> list[FeatureBlock]:
        assert self._glosses
        entry, pos = (target.lemma, target.pos), [f"part of speech: {target.pos}"]
        before, after = features.neighbours(tagger_input, target, 4)
        blocks = []
        for where, topic in (("passage", tagger_input.topic), ("next words", (*before, *after))):
            overlaps = self._glosses.overlaps(entry, topic)
            best = overlaps.max()
            steps = _OVERLAP_STEPS.searchsorted(overlaps / max(best, 1e-6)).tolist()
            outcomes = [
                f"any sense with {step}/10 of the best overlap in the {where}" for step in steps
            ]
            size = f"best overlap: about {4.0 ** round(log2(max(best, 1e-3)) / 2):.2g}"
            blocks.append(FeatureBlock("overlap", outcomes, [*pos, size]))
        steps = _COUNT_STEPS.searchsorted(counts, "right").tolist()
        least = [0, *_COUNT_STEPS.tolist()]
        outcomes = [f"any sense tagged at least {least[step]} times" for step in steps]
        return [*blocks, FeatureBlock("count", outcomes, pos)]

    def blocks(
        self,
        tagger_input: TaggerInput,
        target: Target,
        senses: Sequence[str],
        counts: Floats | None,
    ) -> list[FeatureBlock]:
        """`counts` are the senses' tag counts, or None where the senses are not WordNet's."""
        own = [outcome(target, sense) for sense in senses]
        relations = list(dict.fromkeys(f"{r.key}: {r.lemma}" for r in target.context))
        blocks = []
        if "distribution" in self._groups:
            blocks.append(FeatureBlock("distribution", own, [features.ALWAYS]))
        if "window" in self._groups:
            blocks.append(
                FeatureBlock("place", own, features.collocational(tagger_input, target) + relations)
            )
            blocks.append(FeatureBlock("topic", own, features.cooccurrence(tagger_input, target)))
        if counts is not None and "classes" in self._groups:
            blocks += self._classes(tagger_input, target)
        if counts is not None and self._glosses:
            blocks += self._dictionary(tagger_input, target, counts)
        return blocks

    def base(self, size: int, counts: Floats | None) -> Floats:
        """The log of the distribution that the features then reshape."""
        return np.log(smoothed(counts)) if self._glosses and counts is not None else np.zeros(size)
