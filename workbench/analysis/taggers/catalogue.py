"""The taggers there are, and which one a `--model` value means. Light to import."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.data.folders import resource, user_folder
from workbench.lazy_imports import lazy_imports
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import InventorySpec

if TYPE_CHECKING:
    from workbench.analysis.taggers.tagger import Tagger

with lazy_imports():
    from workbench.analysis.taggers.decision_list import DecisionList
    from workbench.analysis.taggers.first_sense import FirstSense
    from workbench.analysis.taggers.lesk import Lesk
    from workbench.analysis.taggers.maxent.tagger import Maxent
    from workbench.analysis.taggers.naive_bayes import NaiveBayes
    from workbench.analysis.taggers.nearest_cluster import NearestCluster
    from workbench.analysis.taggers.pipeline.tagger import Pipeline

NEURAL = "model"
DEFAULT_ENCODER = "fast"
DESCRIPTION_FILE = "tagger.json"


@dataclass(frozen=True, slots=True)
class TaggerMethod:
    """A classic tagger's entry in the registry: its title, description and class."""

    title: str
    description: str
    tagger: Callable[..., "Tagger"]
    """Its subclass of `Tagger`, which is imported only if it is chosen."""
    trained: bool = True


METHODS = {
    "first-sense": TaggerMethod(
        "First sense",
        "WordNet's first sense, whatever the context.",
        FirstSense,
        trained=False,
    ),
    "lesk": TaggerMethod(
        "Lesk",
        "The gloss that shares most with the other words' glosses.",
        Lesk,
        trained=False,
    ),
    "naive-bayes": TaggerMethod(
        "Naive Bayes",
        "Every word nearby is an independent piece of evidence.",
        NaiveBayes,
    ),
    "decision-list": TaggerMethod(
        "Decision list",
        "The most reliable rule that applies decides.",
        DecisionList,
    ),
    "yarowsky": TaggerMethod(
        "Yarowsky",
        "A decision list grown from seeds over untagged text.",
        DecisionList,
    ),
    "maxent": TaggerMethod(
        "Maximum entropy",
        "Local contexts matched by similarity, and nearby words.",
        Maxent,
    ),
    "pipeline": TaggerMethod(
        "Pipeline",
        "Seven partial taggers, each narrowing the senses left.",
        Pipeline,
    ),
}
"""The taggers that need no encoder. Those that are trained ship trained on SemCor."""
EVERY_METHOD = METHODS | {
    "clusters": TaggerMethod("Clusters", "The nearest of the named clusters.", NearestCluster)
}
"""With that of sense discovery, whose taggers exist only as folders."""

STAGES = (
    "Part of speech",
    "One sense per collocation",
    "One sense per discourse",
    "Selectional restrictions",
    "One sense per discourse again",
    "Statistical tagger",
    "Outliers in the discourse",
)
"""The pipeline's, numbered from 1."""


@dataclass(frozen=True, slots=True)
class TaggerSpec:
    """A tagger: `NEURAL`, a classic method, or the folder of either."""

    name: str
    neural: bool
    folder: Path | None = None
    """Where a classic tagger's trained data is."""
    off: frozenset[int] = frozenset()
    """The stages that a pipeline leaves out."""
    statistical: "TaggerSpec | None" = None
    """A pipeline's sixth stage, if it is not `maxent`."""

    @property
    def encoder(self) -> str:
        """The neural model for parts of speech and parse ranking, where one is needed."""
        if self.statistical:
            return self.statistical.encoder
        return self.name if self.neural else DEFAULT_ENCODER

    @property
    def revises(self) -> bool:
        """Whether it is a pipeline, which needs a whole document."""
        return is_pipeline(self.name)


def neural_models() -> list[str]:
    return sorted({DEFAULT_ENCODER, *(folder.name for folder in resource("models").glob("*/"))})


def own_folder(name: str, new: bool = False) -> Path:
    """Where a tagger that is trained in the window is kept."""
    if not re.fullmatch(r"\w[\w '()-]{0,59}", name := name.strip()):
        raise WorkbenchError("Give the tagger a name of up to 60 letters, digits and spaces.")
    folder = user_folder() / "taggers" / name
    if new and folder.exists():
        raise WorkbenchError(f"There is already a tagger “{name}”. Give another name.")
    return folder


def every_tagger() -> list[str]:
    """The names, then the folders of those that were trained in the window."""
    own = sorted((user_folder() / "taggers").glob(f"*/{DESCRIPTION_FILE}"))
    return [*neural_models(), *METHODS, *(str(file.parent) for file in own)]


def _method_of(name: str) -> str:
    """A classic tagger's, by its name or folder, with no need to load it. Otherwise ""."""
    if name in METHODS:
        return name
    with suppress(OSError, ValueError, LookupError, TypeError):
        return str(json.loads((Path(name) / DESCRIPTION_FILE).read_bytes())["method"])
    return ""


def is_pipeline(name: str) -> bool:
    return _method_of(name) == "pipeline"


def title_of(model: str) -> str:
    name, off, statistical = split_options(model)
    title = METHODS[name].title if name in METHODS else Path(name).name
    title = f"Neural, {name}" if name in neural_models() else title
    details = [f"no {'+'.join(map(str, sorted(off)))}"] if off else []
    details += [title_of(statistical)] if statistical else []
    return f"{title} ({'; '.join(details)})" if details else title


def description_of(name: str) -> str:
    method = EVERY_METHOD.get(_method_of(name))
    return method.description if method else "An encoder reads the whole passage."


def pipeline_name(name: str, off: frozenset[int], statistical: str) -> str:
    """What `split_options` reads as this pipeline."""
    options = [f"off={'+'.join(map(str, sorted(off)))}"] if off else []
    options += [f"tagger={statistical}"] if statistical else []
    return f"{name}:{','.join(options)}" if options else name


def split_options(model: str) -> tuple[str, frozenset[int], str]:
    """A pipeline's name or folder can be followed by `:off=2+4,tagger=fast`, or by either."""
    name, stages, statistical = model, "", ""
    if options := re.fullmatch(r"(.+?):(?=off=|tagger=)(?:off=([^,]*),?)?(?:tagger=(.+))?", model):
        name, stages, statistical = options.groups("")
    if not re.fullmatch(r"([1-7](\+[1-7])*)?", stages):
        raise WorkbenchError(f"{stages} names no stages. Write numbers from 1 to 7, as off=2+4.")
    return name, frozenset(map(int, stages.replace("+", ""))), statistical


def choose(model: str) -> TaggerSpec:
    name, off, statistical = split_options(model)
    sixth = choose(statistical) if statistical else None
    if name in METHODS:
        folder = resource(f"taggers/{name}") if METHODS[name].trained else None
        return TaggerSpec(name, False, folder, off, sixth)
    if name and (Path(name) / DESCRIPTION_FILE).is_file():
        return TaggerSpec(name, False, Path(name), off, sixth)
    if name in neural_models() or (name and Path(name).is_dir()):
        return TaggerSpec(name, True, None, off, sixth)
    names = ", ".join([*neural_models(), *METHODS])
    raise WorkbenchError(f"There is no tagger {name}. Give a trained folder, or one of {names}.")


def usable_inventory(spec: TaggerSpec, wanted: InventorySpec) -> InventorySpec:
    """What a tagger can score of an inventory. A classic one never suggests an added sense."""
    if spec.neural or spec.name == "first-sense":
        return wanted
    if wanted.base and (spec.folder or wanted.base.kind == "table"):
        raise WorkbenchError(
            f"The tagger “{title_of(spec.name)}” knows WordNet 3.0's senses, and not those of "
            f"“{wanted.base.name}”. Only a neural model, such as fast, tags with these."
        )
    return InventorySpec(wanted.base)
