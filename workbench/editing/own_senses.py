"""Edits of a project's own senses: add, reword, merge, split, delete and import."""

import hashlib
import json
import re
import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from workbench.editing.edits import Change, CompoundEdit, Decide, Edit, SetDecisions, SetOwnSenses
from workbench.editing.inventories import SetInventory
from workbench.editing.project import Project
from workbench.lexicon.inventory import load_inventory
from workbench.lexicon.names import spelling
from workbench.lexicon.sense_table import Row
from workbench.model.analysis import OwnSense
from workbench.model.decisions import SenseDecision
from workbench.model.errors import WorkbenchError
from workbench.model.tags import POS_OF_NAME, WORDNET_POS, canonical_key
from workbench.storage.decisions import Placed
from workbench.storage.project_file import ProjectFile

Place = tuple[int, tuple[int, ...]]
"""A use of a word: its sentence's id, and its tokens."""
_REDIRECTS = "retired senses"


@dataclass(frozen=True, slots=True)
class SetRedirects:
    """Record each deleted or merged own sense, with the sense that took its tags, or ""."""

    label: str
    redirects: Mapping[str, str]

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        before = _recorded_redirects(file)
        file.set_setting(_REDIRECTS, json.dumps(self.redirects))
        return SetRedirects(self.label, before), Change()


def _recorded_redirects(file: ProjectFile) -> dict[str, str]:
    return dict(json.loads(file.setting(_REDIRECTS) or "{}"))


def redirects_of(project: Project) -> dict[str, str]:
    """The own senses that the project had and has no longer, each with its successor or ""."""
    recorded = _recorded_redirects(project.file)
    return {key: successor for key, successor in recorded.items() if key not in project.own_senses}


def redirected(
    project: Project, found: Iterable[Placed], redirects: Mapping[str, str]
) -> Iterator[Placed]:
    """Decisions with each retired sense replaced by its successor. A tag left with none goes."""
    for sentence, signed in found:
        decision = signed.decision
        if isinstance(decision, SenseDecision) and redirects.keys() & decision.keys:
            if not (
                left := tuple(filter(None, (redirects.get(key, key) for key in decision.keys)))
            ):
                continue
            decision = replace(decision, keys=left)
            source = load_inventory(project.inventory).source_of(decision)
            signed = replace(signed, decision=replace(decision, wordnet=source))
        yield sentence, signed


def _key(lemma: str, pos: str, name: str) -> str:
    return f"{lemma}%{list(WORDNET_POS).index(pos) + 1}:own:{name}::"


def reworded(sense: OwnSense, gloss: str, examples: Iterable[str]) -> OwnSense:
    if not (gloss := " ".join(gloss.split())):
        raise WorkbenchError("A sense needs a gloss. Say in a few words what it means.")
    # In a sense table a bar parts two examples.
    lines = (" ".join(example.replace("|", "/").split()) for example in examples)
    return replace(sense, gloss=gloss, examples=tuple(dict.fromkeys(filter(None, lines))))


def new_sense(lemma: str, pos: str, gloss: str, examples: Iterable[str] = ()) -> OwnSense:
    """Its key is random, so that senses added in two copies stay apart when those are merged."""
    if (tag := POS_OF_NAME.get(pos.lower())) is None:
        raise WorkbenchError(f"“{pos}” takes no sense. Write noun, verb, adjective or adverb.")
    if not (lemma := spelling(" ".join(lemma.split()))) or re.search("[;|]", lemma):
        raise WorkbenchError("A sense needs a word in its dictionary form, with no ; or | in it.")
    sense = OwnSense(_key(lemma, tag, secrets.token_hex(3)), lemma, tag, "")
    return reworded(sense, gloss, examples)


def own_sense(project: Project, key: str) -> OwnSense:
    if (sense := project.own_senses.get(canonical_key(key))) is None:
        raise WorkbenchError(
            f"{key} is not one of the project's own senses. "
            "A dictionary's senses can be split or grouped, but not changed."
        )
    return sense


def add(sense: OwnSense, uses: Iterable[Place] = (), bulk: bool = False) -> CompoundEdit:
    """Add a sense, and give it to some uses of its word. `bulk` says that they were not read."""
    made = [
        (sentence, SenseDecision(tokens, sense.lemma, sense.pos, "senses", (sense.key,), bulk=bulk))
        for sentence, tokens in uses
    ]
    tagged = Decide("", made, token=made[0][1].tokens[0] if made else None)
    return CompoundEdit("add sense", [SetOwnSenses("", [sense]), tagged])


def split(sense: OwnSense, uses: Sequence[Place], bulk: bool = False) -> CompoundEdit:
    """Make a new sense of some of the uses of another."""
    if not uses:
        raise WorkbenchError("None of that sense's uses was chosen, so nothing is split off.")
    return replace(add(sense, uses, bulk), label="split sense")


def reword(project: Project, key: str, gloss: str, examples: Iterable[str]) -> SetOwnSenses:
    return SetOwnSenses("edit sense", [reworded(own_sense(project, key), gloss, examples)])


def tags_on(project: Project, keys: Collection[str]) -> list[Placed]:
    """Every annotator's decisions that name any of these senses, in force or not."""
    return [
        (sentence, signed)
        for sentence, signed in project.file.decisions.senses()
        if isinstance(signed.decision, SenseDecision) and set(signed.decision.keys) & set(keys)
    ]


def _retired(project: Project, keys: Collection[str], successor: str) -> list[Edit]:
    """Take senses out of the project, its groups and its tags. Any `successor` takes the tags."""
    subjects = list(dict.fromkeys((s, d.decision.subject) for s, d in tags_on(project, keys)))
    held = [
        (s, signed) for s, subject in subjects for signed in project.file.decisions.on(s, subject)
    ]
    redirects = dict.fromkeys(keys, successor)
    earlier = {key: redirects.get(old, old) for key, old in redirects_of(project).items()}
    edits: list[Edit] = [
        SetDecisions("", subjects, list(redirected(project, held, redirects))),
        SetOwnSenses("", removed=list(keys)),
        SetRedirects("", earlier | redirects),
    ]
    groups = tuple(group for group in project.grain.groups if group[2] not in keys)
    if groups != project.grain.groups:
        edits.append(SetInventory("", project.inventory, replace(project.grain, groups=groups)))
    return edits


def delete(project: Project, keys: Iterable[str]) -> CompoundEdit:
    """Their tags go with them, so those words are open again."""
    doomed = [own_sense(project, key).key for key in keys]
    return CompoundEdit("delete sense", _retired(project, doomed, ""))


def merge(project: Project, keys: Iterable[str], into: str) -> CompoundEdit:
    """Another sense of the word, own or the inventory's, takes their tags and their examples."""
    into = canonical_key(into)
    merged = [own_sense(project, key) for key in keys if canonical_key(key) != into]
    if not merged:
        raise WorkbenchError("Choose a sense to merge, and another one to merge it into.")
    inventory, successor = load_inventory(project.inventory), project.own_senses.get(into)
    for sense in merged:
        entry = sense.lemma, sense.pos
        if into not in inventory.keys(*entry) and not (
            successor and (successor.lemma, successor.pos) == entry
        ):
            raise WorkbenchError(f"{into} is not a sense of the same word as {sense.key}.")
    edits = _retired(project, [sense.key for sense in merged], into)
    if successor:
        examples = (example for sense in (successor, *merged) for example in sense.examples)
        edits.append(SetOwnSenses("", [reworded(successor, successor.gloss, examples)]))
    return CompoundEdit("merge senses", edits)


@dataclass(frozen=True, slots=True)
class SenseImport:
    """What importing a sense table does. Applying `edit` is one undo step."""

    edit: SetOwnSenses
    added: int
    reworded: int
    unchanged: int
    """The rows that the project or its inventory has already."""

    def __str__(self) -> str:
        return (
            f"Senses added: {self.added:,}. Reworded: {self.reworded:,}. "
            f"Already on offer: {self.unchanged:,}."
        )


def _imported_key(id_: str, lemma: str, pos: str) -> str:
    """The same each time, so that a table which is imported again rewords its senses."""
    if id_.startswith(_key(lemma, pos, "").removesuffix("::")):
        return id_
    plain = re.fullmatch(r"[a-z0-9_.-]+", id_)
    return _key(lemma, pos, id_ if plain else hashlib.sha256(id_.encode()).hexdigest()[:6])


def import_rows(project: Project, rows: Sequence[Row]) -> SenseImport:
    inventory, held = load_inventory(project.inventory), project.own_senses
    senses = [
        OwnSense(_imported_key(id_, lemma, pos), lemma, pos, gloss, examples)
        for id_, lemma, pos, gloss, examples, _ in rows
        if id_ not in inventory.keys(lemma, pos)
    ]
    changed = [sense for sense in senses if held.get(sense.key) != sense]
    new = sum(sense.key not in held for sense in changed)
    edit = SetOwnSenses("import senses", changed)
    return SenseImport(edit, new, len(changed) - new, len(rows) - len(changed))
