"""What the sense panel says of a word and of each of its senses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from workbench.editing.state import SentenceState
from workbench.gui import appearance, wording
from workbench.gui.desk import Desk
from workbench.gui.keys import key_name
from workbench.gui.widgets.fields import unbroken
from workbench.model.analysis import Target
from workbench.model.decisions import NoteDecision, of_kind
from workbench.model.descriptions import VERDICTS
from workbench.model.inventory import MODERN, DictionarySense, inventory_title

_GLOSSES = 4
"""How many of a group's senses are spelt out."""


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
    pos: str = field(default="", kw_only=True)
    members: tuple[str, ...] = field(default=(), kw_only=True)
    """A group's senses: the confirmed first, and then the likeliest."""

    @property
    def text(self) -> str:
        return f"{self.name} {self.synonyms}".strip() + f": {self.gloss} {self.example}"


def _aside(sense: DictionarySense, wordnet: str) -> str:
    """A wordnet's synonyms, or which table a sense is from and by which id."""
    if sense.source == wordnet:
        return ", ".join(sense.synonyms)
    return "(since 2006)" if sense.source == MODERN.name else f"{sense.key} ({sense.source})"


def _entries(desk: Desk, target: Target) -> Iterator[tuple[str, str, str, str]]:
    """Each sense's key, synonyms, gloss and example."""
    if inventory := desk.inventory:
        for sense in inventory.senses(target.lemma, target.pos):
            # Some of a synset's examples are about its other words.
            example = min(sense.examples, key=lambda text: sense.lemma[:4] not in text, default="")
            aside = _aside(sense, inventory.wordnet.name)
            yield sense.key, aside, sense.gloss, example and f"“{example}”"
    for own in desk.own_senses(target.lemma, target.pos):
        yield (
            own.key,
            "(this project's own)",
            own.gloss,
            "".join(f"“{e}”" for e in own.examples[:1]),
        )


def _group_row(name: str, members: Sequence[SenseRow], chosen: bool) -> SenseRow:
    """`chosen` says that the group itself was, and not some of its senses."""
    marks = [f"#{row.number}" + " ✓" * (row.confirmed and not chosen) for row in members]
    glosses = [f"{mark} {row.gloss}" for mark, row in zip(marks, members, strict=True)]
    more = [f"and {', '.join(marks[_GLOSSES:])}"] * (len(members) > _GLOSSES)
    leading = sorted(members, key=lambda row: (not row.confirmed, -(row.p or 0)))
    return replace(
        members[0],
        key=name,
        name=wording.group_name(name),
        members=tuple(row.key for row in leading),
        synonyms="",
        gloss="\n".join([*glosses[:_GLOSSES], *more]),
    )


def sense_rows(desk: Desk, target: Target) -> list[SenseRow]:
    """At the project's grain: a row for each group, and for each sense that is in none."""
    rows, project = fine_rows(desk, target), desk.project if desk.is_open else None
    if not (rows and project and project.grain):
        return rows
    from workbench.lexicon.grouping import load_grouping

    grouping, by_key = load_grouping(project.inventory, project.grain), {r.key: r for r in rows}
    target = grouping.coarsened(target)
    confidences, best = dict(target.confidences), target.likeliest
    chosen = bool(target.decision and target.decision.groups)
    grouped = [
        by_key[name] if keys == [name] else _group_row(name, [by_key[k] for k in keys], chosen)
        for name, keys in grouping.members(by_key, target.lemma, target.pos).items()
    ]
    return [
        replace(
            row,
            number=number,
            p=confidences.get(row.key),
            likeliest=best is not None and best[0] == row.key,
            confirmed=row.key in target.decided_keys,
        )
        for number, row in enumerate(grouped, 1)
    ]


def fine_rows(desk: Desk, target: Target) -> list[SenseRow]:
    """A row for each sense, whatever the grain."""
    target = target.fine
    confidences, best = dict(target.confidences), target.likeliest
    confirmed = target.decision.keys if target.decision else ()
    return [
        SenseRow(
            key,
            number,
            f"{target.lemma}#{number}",
            synonyms,
            gloss,
            example,
            confidences.get(key),
            best is not None and best[0] == key,
            key in confirmed,
            pos=target.pos,
        )
        for number, (key, synonyms, gloss, example) in enumerate(_entries(desk, target), 1)
    ]


def leaders_of(rows: Sequence[SenseRow], no_fit: float) -> str:
    """The likeliest few, which in WordNet's order may be far out of view."""
    ranked = sorted(rows, key=lambda row: (row.p or 0, row.number), reverse=True)[:3]
    senses = sum(len(row.members) or 1 for row in rows)
    count = wording.counted(senses, "sense")
    grouped = any(row.members for row in rows)
    count += f" in {wording.counted(len(rows), 'group')}" * grouped
    leaders = [
        f"{row.name if grouped else f'#{row.number}'} {wording.percent(row.p)}"
        for row in ranked
        if row.p and row.p >= 0.02
    ]
    if no_fit >= 0.02 and any(row.p is not None for row in rows):
        leaders.insert(
            sum((row.p or 0) > no_fit for row in ranked), f"none fits {wording.percent(no_fit)}"
        )
    return " · ".join(map(unbroken, [count, *leaders[:3]])) if rows else ""


def remarks_on(
    state: SentenceState, tokens: Sequence[int], rows: Sequence[SenseRow]
) -> Iterator[str]:
    """Why a word has no sense, and its notes."""
    target = state.target_at(tokens[0])
    if target is None:
        word = appearance.words(state, tokens)
        yield f"“{word}” takes no sense here. To give it one, change its part of speech."
    elif target.decision and not target.decision.keys:
        yield f"✓ Marked: {VERDICTS[target.decision.verdict]}."
    elif (decision := target.decision) and rows and not any(row.confirmed for row in rows):
        whose = inventory_title(decision.wordnet)
        yield f"✓ Tagged {'; '.join(target.decided_keys)} of {whose}, which is not offered now."
    elif not rows:
        entry = f"{wording.POS_NAMES[target.pos]} “{wording.spaced(target.lemma)}”"
        yield f"WordNet lacks the {entry}. Correct its part of speech or lemma, or add a sense."
    elif target.senses and not target.decision and not target.probably_fits:
        mark, add = map(key_name, ("Ctrl+Shift+F", "Ctrl+N"))
        yield f"Probably no sense fits. {mark} marks it so, and {add} adds one."
    for note in of_kind(state.decisions, NoteDecision):
        if note.token in tokens:
            yield f"✎ {note.text}"
