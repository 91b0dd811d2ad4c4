"""Keeping a project's index up to date, as it is edited and as its analysis arrives.

A sentence's rows are filed under a key of all that they depend on. Each *round* works out the
project's present keys, makes the rows that are missing, and gives a new `Corpus`. A round is a
generator that pauses often, so that a window can run it between keystrokes.
"""

import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from threading import Thread

import numpy as np

from workbench.editing.suggestions.states import StateBuilder
from workbench.execution.suggestion_cache import INPUTS_BYTES, WITHOUT_PARSE
from workbench.model.analysis import Analysis, Target
from workbench.model.decisions import Decision
from workbench.search.index import index_file
from workbench.search.index.adaptation import adapt_senses, exemplars_in, of_lemmas
from workbench.search.index.attributes import Attributes
from workbench.search.index.corpus import Corpus
from workbench.search.index.rows import RowBuilder, with_decided_words
from workbench.search.index.sentence_keys import Layout, SentenceKeys, as_number
from workbench.search.index.tables import (
    COMPLETE,
    PENDING,
    UNANALYSED,
    VOCABULARIES,
    WITHOUT_LINKS,
    Column,
    Mask,
    Numbers,
    splice,
)
from workbench.search.index.vocabulary import StringStore

_ROWS_A_STEP = 10
_RAW_ROWS_A_STEP = 200
_WORTH_SAVING = 0.02
"""The share of the tokens that must have new rows. Fewer are quicker to make again."""
_SMALL = 2_000
"""Tokens that take no noticeable time to index."""


class CorpusIndex:
    """A project's index. `current` gives its latest state."""

    def __init__(self, states: StateBuilder, interactive: bool = False) -> None:
        """An `interactive` one also works out in each round what any query may need."""
        self.states, self._project, self._interactive = states, states.project, interactive
        self._cache, self._adapter = states.analyses.cache, states.adapter
        self._late = 0
        """How many glosses had been read late when the offers were last compared."""
        self._path = self._cache.index_path
        vocabularies = {name: StringStore() for name in VOCABULARIES}
        attributes = Attributes(vocabularies, states.analyses.settings)
        self.corpus = Corpus(RowBuilder(vocabularies, self._adapter.offer).tables(), attributes, [])
        """The state after the latest round."""
        self._keys = SentenceKeys(states)
        self._offers: set[tuple[str, str]] = set()
        self._last_result = self._unsaved = self._rounds = 0
        self._round: Iterator[None] | None = self._load()
        self._saving: Thread | None = None
        self._project.listeners.append(self._keys.follow_edit)

    def close(self) -> None:
        self._project.listeners.remove(self._keys.follow_edit)
        self._await_saving()
        self.save()
        self._await_saving()

    def _await_saving(self) -> None:
        if self._saving:
            self._saving.join()

    def save(self) -> None:
        """Write it to disk in another thread, if enough is new."""
        worth = self._unsaved > max(_WORTH_SAVING * len(self.corpus), _SMALL)
        if worth and self._round is None and not (self._saving and self._saving.is_alive()):
            vocabularies = self.corpus.attributes.vocabularies
            notes = index_file.Notes(
                {name: list(vocabulary.strings) for name, vocabulary in vocabularies.items()},
                sorted(self._offers),
            )
            self._unsaved = 0
            arguments = self._path, self.corpus.tables, notes
            self._saving = Thread(target=index_file.save, args=arguments)
            self._saving.start()

    @property
    def up_to_date(self) -> bool:
        """Whether `corpus` has every edit, and every analysis in the store."""
        quiet = self._round is None and not self._keys.outdated
        quiet &= self._late == self._adapter.scorer.late.total()
        return quiet and self._cache.last_id() == self._last_result

    def work(self, until: float) -> bool:
        """Go on with a round, or start one, until a `perf_counter` time. Gives whether it ended."""
        self._round = self._round or self._update()
        try:
            for _ in self._round:
                if time.perf_counter() >= until:
                    return False
        except BaseException:
            self._round, self._last_result = None, 0
            self._keys.forget()
            raise
        self._round = None
        return True

    def catch_up(self) -> Iterator[None]:
        """Work with pauses, until `corpus` has all the edits, and the analyses there are now."""
        wanted = self._rounds + 1
        while not self.up_to_date and (self._round or self._keys.outdated or self._rounds < wanted):
            if not self.work(time.perf_counter() + 0.004):
                yield

    def current(self) -> Corpus:
        deque(self.catch_up(), 0)
        return self.corpus

    def _load(self) -> Iterator[None]:
        if found := (yield from index_file.load(self._path)):
            tables, notes = found
            vocabularies = {name: StringStore(some) for name, some in notes.vocabularies.items()}
            self.corpus = Corpus(
                tables, Attributes(vocabularies, self.corpus.attributes.settings), []
            )
            self._offers = set(notes.offers)

    def _update(self) -> Iterator[None]:
        self._rounds += 1
        layout = yield from self._keys.layout()
        old = self.corpus
        sources = _places(old.tables["sentence"]["key"], layout.keys)
        sources[self._overtaken(layout, sources)] = -1
        missing = np.flatnonzero(sources < 0)
        _, firsts, copies = np.unique(layout.keys[missing], return_index=True, return_inverse=True)
        order = np.argsort(firsts)  # In the corpus's order, so that they are spliced in long runs.
        sources[missing] = len(old.ids) + np.argsort(order)[copies]
        builder = yield from self._rows(layout, missing[firsts[order]])
        tables = dict((yield from splice(old.tables, builder.tables(), sources)))
        moved = tables["sentence"]["id"].view(np.int64) != layout.ids
        tables["sentence"] = tables["sentence"].with_column("id", layout.ids.view(np.uint64))
        corpus = Corpus(tables, old.attributes, layout.documents)
        fresh = moved | (sources >= len(old.ids))
        gone = np.ones(len(old.ids), bool)
        gone[sources[~fresh]] = False
        self.corpus = yield from self._adapted(corpus, np.flatnonzero(fresh), np.flatnonzero(gone))
        self._unsaved += int(corpus.lengths[fresh].sum())
        if self._interactive:
            yield from corpus.attributes.prepare()

    def _present_offers(self) -> set[tuple[str, str]]:
        grain, late = self._project.grain, self._adapter.scorer.late
        self._late = late.total()
        return {
            *((s.lemma, repr((s, late[s.lemma]))) for s in self._project.own_senses.values()),
            *((group[0], repr(group)) for group in grain.groups),
            ("", repr((grain.sense_map, self._adapter.hidden))),
        }

    def _overtaken(self, layout: Layout, sources: Numbers) -> Mask:
        """The sentences whose rows lack an analysis that has arrived, or offer other senses."""
        old, overtaken = self.corpus, np.zeros(len(sources), bool)
        seen, self._last_result = self._last_result, self._cache.last_id()
        seen = seen if seen <= self._last_result else 0  # The store has started again.
        offers = self._present_offers()
        lemmas, self._offers = {lemma for lemma, _ in offers ^ self._offers}, offers
        self._adapter.invalidate(lemmas - {""})
        if "" in lemmas:
            return ~overtaken
        if not len(old.ids):
            return overtaken
        arrived = self._cache.keys_between(seen, self._last_result)
        for level in (WITHOUT_LINKS, COMPLETE):
            light = level == WITHOUT_LINKS
            found = [key[:8] for key in arrived if (len(key) > INPUTS_BYTES) == light]
            if found and len(below := np.flatnonzero(old.levels[sources] < level)):
                stored = np.frombuffer(b"".join(found), "<u8")
                overtaken[below] |= _places(stored, layout.inputs[below]) >= 0
        if lemmas:
            uses = np.flatnonzero(of_lemmas(old, lemmas, old.tokens["entry"]))
            overtaken |= np.isin(sources, old.sentence_of(uses))
        return overtaken

    def _analysis(self, id_: int, inputs: bytes) -> tuple[Analysis | None, int]:
        if found := self.states.analyses.analysis(id_, inputs):
            return found, COMPLETE
        found = self._cache.analysis(inputs + WITHOUT_PARSE)
        return found, WITHOUT_LINKS if found else UNANALYSED

    def _rows(self, layout: Layout, numbers: Numbers) -> Generator[None, None, RowBuilder]:
        """One that is edited meanwhile gets rows under no key, which the next round replaces."""
        builder = RowBuilder(self.corpus.attributes.vocabularies, self._adapter.offer)
        first = yield from self._raw_rows(builder, layout, numbers)
        for at in range(first, len(numbers), _ROWS_A_STEP):
            some = numbers[at : at + _ROWS_A_STEP]
            ids = layout.ids[some].tolist()
            tokens = self._project.file.documents.tokens(ids)
            for id_, expected in zip(ids, layout.keys[some].tolist(), strict=True):
                decisions = self._keys.decisions(id_) if id_ in self._project else ()
                inputs, key = (
                    self._keys.header(id_, decisions) if id_ in self._project else (b"", 0)
                )
                if key != expected or id_ not in tokens:
                    builder.add({"id": id_, "inputs": 0, "key": 0, "level": 0}, (), None, ())
                    continue
                analysis, level = self._analysis(id_, inputs) if self._last_result else (None, 0)
                if analysis is None and decisions:
                    earlier, _ = self._analysis(id_, self._inputs_before(id_, decisions))
                    analysis = with_decided_words(earlier, decisions, len(tokens[id_]))
                    level = PENDING
                header = {"id": id_, "inputs": as_number(inputs), "key": key, "level": level}
                builder.add(header, tokens[id_], analysis, decisions)
            yield
        return builder

    def _raw_rows(
        self, builder: RowBuilder, layout: Layout, numbers: Numbers
    ) -> Generator[None, None, int]:
        """The quick way, while nothing is analysed, decided or edited. Gives how many it added."""
        done = 0
        while done < len(numbers) and not (
            self._last_result or self._keys.decided or self._keys.outdated
        ):
            some = numbers[done : done + _RAW_ROWS_A_STEP]
            tokens = self._project.file.documents.tokens(ids := layout.ids[some].tolist())
            if not all(map(tokens.get, ids)):  # Another window has removed them.
                break
            inputs, keys = layout.inputs[some].tolist(), layout.keys[some].tolist()
            headers = {"id": ids, "inputs": inputs, "key": keys, "level": [UNANALYSED] * len(ids)}
            builder.add_unanalysed(headers, [tokens[id_] for id_ in ids])
            done += len(ids)
            yield
        return done

    def _inputs_before(self, id_: int, decisions: Sequence[Decision]) -> bytes:
        """Those of the latest analysis that is stored, as the decisions were made one by one."""
        analyses = self.states.analyses
        for count in reversed(range(len(decisions))):
            inputs = analyses.inputs(id_, decisions[:count])
            if analyses.summary(inputs, parse=False):
                return inputs
        return b""

    def _stored(self, id_: int, token: int) -> Target | None:
        if id_ not in self._project:
            return None
        return self._cache.any_target(
            self.states.analyses.inputs(id_, self._keys.decisions(id_)), token
        )

    def _adapted(
        self, corpus: Corpus, fresh: Numbers, gone: Numbers
    ) -> Generator[None, None, Corpus]:
        """`fresh` are its new sentences, and `gone` those of the last state that it lacks."""
        entries = corpus.attributes["entry"].names.shown
        changed = exemplars_in(self.corpus, gone) ^ exemplars_in(corpus, fresh)
        stale = {entries[exemplar[0]] for exemplar in changed}
        self._adapter.invalidate(stale)
        yield
        positions = corpus.tokens.rows_of(fresh)
        positions = positions[
            of_lemmas(corpus, self._adapter.lemmas, corpus.tokens["entry"][positions])
        ]
        if stale:
            uses = np.flatnonzero(of_lemmas(corpus, stale, corpus.tokens["entry"]))
            positions = np.union1d(positions, uses)
        tables = yield from adapt_senses(corpus, positions, self._adapter, self._stored)
        self._unsaved += 20 * len(positions)  # Each took as long as a sentence's rows.
        return Corpus(tables, corpus.attributes, corpus.documents)


def _places(held: Column, wanted: Column) -> Numbers:
    """Where each wanted number is among those held, or -1. Its own place is tried first."""
    places = np.arange(len(wanted))
    common = min(len(held), len(wanted))
    same = np.zeros(len(wanted), bool)
    same[:common] = held[:common] == wanted[:common]
    rest = wanted[~same]
    if len(rest) and len(held):
        near = np.flatnonzero(np.isin(held, rest))
        near = np.append(near[np.argsort(held[near], kind="stable")], 0)
        found = near[np.searchsorted(held[near[:-1]], rest)]
        places[~same] = np.where(held[found] == rest, found, -1)
    else:
        places[~same] = -1
    return places
