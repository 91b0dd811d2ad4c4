"""Searching a project for the uses of a word, and sorting and tagging the lines found.

A search gives its lines a few at a time, so that a window can take them between keystrokes. It
covers the sentences that are analysed, except that words and patterns are found everywhere.
"""

import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

import regex

from workbench.editing.suggestions.backlog import Backlog
from workbench.lexicon.inventory import load_inventory
from workbench.lexicon.names import spelling
from workbench.model.analysis import Target
from workbench.model.decisions import SenseDecision
from workbench.model.errors import WorkbenchError
from workbench.model.tagging import decided_target
from workbench.model.tags import UPOS, canonical_key
from workbench.parsing.patterns import compile_pattern
from workbench.search.lines import ConcordanceLine

Kind = Literal["word", "lemma", "pos", "sense", "pattern", "relation"]

_BATCH = 250
_STEP_SECONDS = 0.005
_PATTERN_SECONDS = 1.0
"""The longest that a pattern may take over one document."""
_EITHER_QUOTE = {"'": "['’‘]", '"': '["“”]'}


@dataclass(frozen=True, slots=True)
class Query:
    """What a concordance searches for: a word, lemma, tag, sense, pattern or relation."""

    kind: Kind
    text: str
    """The word, lemma, tag, sense key or regular expression. For a relation, the head's lemma."""
    pos: str = ""
    """Narrows a lemma, or a relation's head."""
    relation: str = ""
    """With `essence` and the text `give`, the lines are the objects of *give*."""
    lemma: str = ""
    """The word that a sense belongs to, where its id or its group does not say."""


_Hit = tuple[int, tuple[int, ...]]
"""A sentence's id, and tokens of it."""


def _batches(hits: Iterable[_Hit]) -> Iterator[list[_Hit]]:
    hits = iter(hits)
    while batch := list(islice(hits, _BATCH)):
        yield batch


class Concordance:
    """The keyword-in-context (KWIC) search of a project."""

    def __init__(self, backlog: Backlog) -> None:
        self._project, self._backlog = backlog.states.project, backlog
        self._cache, self._adapter = backlog.states.analyses.cache, backlog.states.adapter

    def search(self, query: Query) -> Iterator[list[ConcordanceLine]]:
        """The lines, in batches and in no set order. Start again if the documents change."""
        while not self._backlog.checked:
            self._backlog.check(time.perf_counter() + _STEP_SECONDS)
            yield []
        text = query.text.strip()
        if not text:
            return
        match query.kind:
            case "lemma":
                yield from self._lemma(spelling(text), query.pos)
            case "sense":
                key = canonical_key(text.lower()) if "%" in text else text
                listed = load_inventory(self._project.inventory).sense(key)
                lemma = query.lemma or (listed.lemma if listed else key.partition("%")[0])
                for lines in self._uses(lemma, query.pos):
                    yield [line for line in lines if line.has_sense(key)]
            case "pos" if text.upper() not in UPOS:
                raise WorkbenchError(f"{text} is no part of speech. Choose from {', '.join(UPOS)}.")
            case "pos":
                yield from map(self.lines, self._tokens("", text.upper()))
            case "relation":
                for heads in self._uses(spelling(text), query.pos):
                    yield self.lines(
                        (head.sentence, (relation.token,))
                        for head in heads
                        for relation in (head.target.context if head.target else ())
                        if relation.name == query.relation
                    )
            case "word":
                letters = (_EITHER_QUOTE.get(c) or regex.escape(c) for c in " ".join(text.split()))
                pattern = "".join(letters).replace("\\ ", r"\s+")
                yield from map(self.lines, self._matches(f"(?i){pattern}", whole=True))
            case "pattern":
                yield from map(self.lines, self._matches(query.text, whole=False))

    def _lemma(self, lemma: str, pos: str) -> Iterator[list[ConcordanceLine]]:
        seen: set[tuple[int, int]] = set()
        for lines in self._uses(lemma, pos):
            seen.update((line.sentence, token) for line in lines for token in line.tokens)
            yield lines
        for hits in self._tokens(lemma, pos, lambda sentence, token: (sentence, token) not in seen):
            yield self.lines(hits)

    def _uses(self, lemma: str, pos: str) -> Iterator[list[ConcordanceLine]]:
        """The targets of a lemma."""
        unseen = set(self._project.file.decisions.tagged(lemma))
        for page in self._cache.uses(lemma):
            found = [(s, t) for inputs, t in page for s in self._backlog.owners(inputs)]
            unseen.difference_update((sentence, target.tokens) for sentence, target in found)
            yield [line for line in self._adapted(found) if line.is_of(lemma, pos)]
        for hits in _batches(sorted(unseen)):  # Decided, though no longer suggested.
            yield [line for line in self.lines(hits) if line.is_of(lemma, pos)]

    def _tokens(
        self, lemma: str, pos: str, wanted: Callable[[int, int], bool] = lambda *_: True
    ) -> Iterator[list[_Hit]]:
        """The tokens with a lemma, a tag or both, whether or not they take a sense."""
        part = (f"\t{lemma}" if lemma else "") + (f"\t{pos}\n" if pos else "\t")
        for page in self._cache.words(part):
            hits = (
                (sentence, (token,))
                for inputs, words in page
                for sentence in self._backlog.owners(inputs)
                for token, word in enumerate(words.split("\n"), 1)
                if part in word + "\n" and wanted(sentence, token)
            )
            yield from _batches(hits)
            yield []

    def _matches(self, pattern: str, whole: bool) -> Iterator[list[_Hit]]:
        """The tokens that a pattern covers. With `whole`, only if it covers them exactly."""
        try:
            compiled = compile_pattern(pattern)
            for document in self._project.documents:
                matches = compiled.finditer(
                    self._project.text(document.id), timeout=_PATTERN_SECONDS
                )
                spans = [match.span() for match in matches if match[0].strip()]
                for first in range(0, len(spans), _BATCH):
                    yield self._covered(document.id, spans[first : first + _BATCH], whole)
                yield []
        except regex.error as error:
            raise WorkbenchError(f"That is no regular expression: {error}. Mend it.") from error
        except (TimeoutError, MemoryError):
            raise WorkbenchError("That pattern takes too long. Make it simpler.") from None

    def _covered(self, id_: int, spans: Sequence[tuple[int, int]], whole: bool) -> list[_Hit]:
        document = self._project.document(id_)
        indexes = (bisect_right(document.spans, start, key=lambda s: s[1]) for start, _ in spans)
        homes = [document.sentences[i] for i in indexes if i < len(document.sentences)]
        places = self._project.file.documents.token_spans(homes)
        hits: dict[_Hit, None] = {}
        for sentence, (start, end) in zip(homes, spans, strict=False):
            tokens = places[sentence]
            first = bisect_right(tokens, start, key=lambda span: span[1])
            stop = bisect_left(tokens, end, key=lambda span: span[0])
            if first < stop and (
                not whole or (tokens[first][0], tokens[stop - 1][1]) == (start, end)
            ):
                hits[sentence, tuple(range(first + 1, stop + 1))] = None
        return list(hits)

    def lines(self, hits: Iterable[_Hit]) -> list[ConcordanceLine]:
        """The lines for tokens of sentences, as they stand now. This also refreshes old lines."""
        hits = list(hits)
        found = []
        for sentence, tokens in hits:
            self._backlog.summary(sentence)  # Finds it again if an edit has just touched it.
            inputs = self._backlog.inputs(sentence)
            target = self._cache.target(inputs, tokens[0]) if inputs else None
            fits = target is not None and set(tokens).issubset(target.tokens)
            found.append((sentence, target if target and fits else Target(tokens, "", "", ())))
        return self._adapted(found)

    def _adapted(self, found: Sequence[tuple[int, Target]]) -> list[ConcordanceLine]:
        """Lines with the decisions on their targets, and with what the project has learnt."""
        subjects = [(s, SenseDecision.subject_of(target.tokens)) for s, target in found]
        standing = self._project.file.decisions.in_force(subjects)
        lines: list[ConcordanceLine] = []
        undecided: dict[tuple[str, str], list[int]] = defaultdict(list)
        for (sentence, target), subject in zip(found, subjects, strict=True):
            if isinstance(decision := standing.get(subject), SenseDecision):
                target = self._adapter.offer(decided_target(decision, target))
            if target.lemma and not target.decision:
                undecided[target.lemma, target.pos].append(len(lines))
            document, index = self._project.place(sentence)
            lines.append(
                ConcordanceLine(
                    sentence, document.id, index, target.tokens, target if target.lemma else None
                )
            )
        for rows in undecided.values():
            targets = self._adapter.adapt(
                [found[r][1] for r in rows], [lines[r].document for r in rows]
            )
            for row, target in zip(rows, targets, strict=True):
                lines[row] = replace(lines[row], target=target)
        return lines
