"""Which classic tagger to train, and how. Light to import, so that the window can say it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.analysis.taggers.catalogue import METHODS
from workbench.analysis.taggers.maxent.settings import MaxentSettings
from workbench.model.errors import WorkbenchError

TRAINED = tuple(name for name, method in METHODS.items() if method.trained)


@dataclass(frozen=True, slots=True)
class Training:
    """The options for training a classic tagger: its method, words and hyperparameters."""

    method: str
    words: tuple[str, ...] = ()
    """Only these, as `bank` or `bank.n`. By default, all."""
    least: int = 0
    """How often a feature must be seen. By default once, or twice in a large corpus."""
    seeds: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For `yarowsky`: by sense (`bass#2`, a key or any label), the words that signal it."""
    discourse: bool = True
    """For `yarowsky`: whether one sense per discourse helps."""
    maxent: MaxentSettings = field(default_factory=MaxentSettings)

    def __post_init__(self) -> None:
        if self.method not in TRAINED:
            needs = "needs no training" if self.method in METHODS else "is no tagger to train"
            raise WorkbenchError(f"{self.method} {needs}. Choose from {', '.join(TRAINED)}.")
        if self.method == "maxent" and not self.maxent.features:
            raise WorkbenchError("The tagger would have no features. Choose at least one group.")

    @property
    def chosen_words(self) -> tuple[str, ...]:
        """`words`, or else those whose senses the seeds name. With none, all are learned."""
        named = (sense.replace("%", "#").partition("#") for sense in self.seeds)
        return self.words or tuple(lemma for lemma, mark, _ in named if mark)

    @property
    def parses(self) -> bool:
        return self.method == "pipeline" or (
            self.method == "maxent" and "context" in self.maxent.features
        )


def read_seeds(lines: Sequence[str]) -> dict[str, list[str]]:
    """From lines such as `bass#2=guitar,bass player`."""
    seeds: dict[str, list[str]] = {}
    for line in filter(str.strip, lines):
        sense, _, rest = line.partition("=")
        words = [" ".join(word.split()) for word in rest.split(",") if word.strip()]
        if len(sense.split()) != 1 or not words:
            raise WorkbenchError(f"{line!r} is no seed. Write it as bass#2=guitar,bass player.")
        seeds.setdefault(sense.strip(), []).extend(words)
    return seeds
