"""What the pipeline learns from a tagged corpus, and how well each of its stages does."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from workbench.analysis.taggers.catalogue import STAGES
from workbench.analysis.taggers.features import collocations
from workbench.analysis.taggers.pipeline.restrictions import ROLES, noun_classes
from workbench.analysis.taggers.pipeline.tagger import Pipeline, StageResult, other_entries
from workbench.analysis.taggers.tagger import TaggerInput
from workbench.analysis.taggers.trained import TaggerConfig, TaggerParameters, outcome
from workbench.analysis.taggers.weights import pack_strings
from workbench.formats.reports import Cell as ReportCell
from workbench.formats.reports import Table
from workbench.lexicon.wordnet import WordNet
from workbench.model.progress import Progress
from workbench.training.taggers.examples import Occurrence, SenseInventory, Text, by_entry, uses_in
from workbench.training.taggers.matrices import Cell, weights_of
from workbench.training.taggers.recipe import Training

_RULE_USES = 4
_RULE_GENRES = 3
_RULE_PRECISION = 0.95
_AGREEMENT = 0.75
"""One sense per discourse is not applied to a word if fewer of its pairs of uses obey it."""


def _genre(text: Text) -> str:
    """The letter of a Brown Corpus document. Any other document is a genre by itself."""
    brown = re.fullmatch(r"br-([a-r])\d\d", text.name)
    return brown[1] if brown else text.name


def _rules(uses: Sequence[Occurrence]) -> Iterator[Cell]:
    found: defaultdict[str, list[Occurrence]] = defaultdict(list)
    for use in uses:
        for feature in collocations(use.line, use.target):
            found[feature].append(use)
    rules: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for feature, having in found.items():
        # Commas and articles are with every sense, and agree with one only by chance.
        if len(having) >= _RULE_USES and any(map(str.isalpha, feature.partition(":")[2])):
            ((sense, count),) = Counter(use.sense for use in having).most_common(1)
            genres = {_genre(use.text) for use in having if use.sense == sense}
            if count >= _RULE_PRECISION * len(having) and len(genres) >= _RULE_GENRES:
                rules[outcome(uses[0].target, sense)][feature] = (count + 1) / (len(having) + 2)
    return ((sense, list(its), its.values()) for sense, its in rules.items())


def _varies_within_documents(uses: Sequence[Occurrence]) -> bool:
    same, all_ = (
        sum(n * (n - 1) for n in Counter(keys).values())
        for keys in (((id(u.text), u.sense) for u in uses), (id(u.text) for u in uses))
    )
    return same < _AGREEMENT * all_


def _arguments(wordnet: WordNet, examples: Iterable[Occurrence]) -> Iterator[Cell]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for use in examples:
        for relation in use.target.context if use.target.pos == "VERB" else ():
            if relation.key in ROLES:
                classes = noun_classes(wordnet, use.line, relation)
                for verb in (use.sense, use.target.lemma):
                    counts[verb].update([relation.key, *(f"{relation.key}: {c}" for c in classes)])
    return ((verb, list(seen), seen.values()) for verb, seen in counts.items())


def train_pipeline(
    inventory: SenseInventory, uses: Sequence[Occurrence], training: Training, progress: Progress
) -> TaggerParameters:
    examples = inventory.examples(uses)
    words = {e: its for e, its in by_entry(examples).items() if inventory.is_ambiguous(e)}
    rules: list[Cell] = []
    for done, its in enumerate(words.values()):
        progress("Training", done, len(words))
        rules += _rules(its)
    exempt = sorted(" ".join(e) for e, its in words.items() if _varies_within_documents(its))
    arrays = weights_of(rules).arrays("weights") | {"wandering": pack_strings(exempt)}
    arrays |= weights_of(_arguments(inventory.wordnet, examples)).arrays("arguments")
    return TaggerParameters(TaggerConfig("pipeline", {}, inventory.saved(), len(examples)), arrays)


def _blind(text: Text) -> list[TaggerInput]:
    return [
        replace(line, targets=tuple(replace(target, decision=None) for target in line.targets))
        for line in text.lines
    ]


def accuracy_table(pipeline: Pipeline, texts: Sequence[Text]) -> Table:
    """What each stage adds to the statistical tagger. The lines must have its probabilities."""
    optional, lines = {2, 3, 4, 5, 7}, list(map(_blind, texts))
    variants = {
        "stages 1 and 6 alone": optional,
        "with 2": optional - {2},
        "with 2 and 3": optional - {2, 3},
        "with 4": optional - {4},
        "with 4 and 5": optional - {4, 5},
        "with 7": optional - {7},
        "all seven": set(),
    }
    rows: list[list[ReportCell]] = []
    for name, off in variants.items():
        tagger = pipeline.without(off)
        found = (t for document in lines for targets in tagger.revise(document) for t in targets)
        right = [
            target.likeliest[0] in use.target.decision.keys
            for use, target in zip(uses_in(texts), found, strict=True)
            if use.sense and use.target.decision and target.likeliest
        ]
        rows.append([name, 100 * sum(right) / len(right)])
    return Table("accuracy", "Accuracy", ("pipeline", "percent"), rows, 2)


def stage_table(pipeline: Pipeline, texts: Iterable[Text]) -> Table:
    """Of the tagged words: how many each stage narrows, and how often the right sense survives.

    The lines must have the pipeline's probabilities. A word that an earlier stage got wrong does
    not count against a later one, except the last, which may put it right.
    """
    narrowed: Counter[int] = Counter()
    judged: Counter[int] = Counter()
    right: Counter[int] = Counter()
    statistical: Counter[int] = Counter()
    total = 0
    for text in texts:
        for line, words in zip(text.lines, pipeline.run(_blind(text)), strict=True):
            for target, word in zip(line.targets, words, strict=True):
                if not (target.decision and target.decision.keys and target.likeliest):
                    continue
                total += 1
                keys, alive = set(target.decision.keys), True
                steps: Mapping[int, StageResult] = {step.stage: step for step in word.steps}
                if other_entries(pipeline.wordnet, line, target):
                    steps = {1: StageResult(1, tuple(dict(target.senses)), ""), **steps}
                for stage, step in steps.items():
                    narrowed[stage] += 1
                    if alive or stage == 7:
                        alive = not keys.isdisjoint(step.left)
                        judged[stage] += 1
                        right[stage] += alive
                        statistical[stage] += target.likeliest[0] in keys
    rows: list[list[ReportCell]] = []
    for stage, name in enumerate(STAGES, 1):
        shares = [
            100 * n[stage] / judged[stage] if judged[stage] else None for n in (right, statistical)
        ]
        rows.append([f"{stage}. {name}", narrowed[stage], 100 * narrowed[stage] / total, *shares])
    columns = ("stage", "narrowed", "coverage", "precision", "statistical tagger on the same words")
    return Table("stages", f"The pipeline's stages on {total:,} words", columns, rows)
