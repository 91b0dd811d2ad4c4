"""A project's concordance: searching it a little at a time, and reading the lines of matches."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import replace

from workbench.analysis.lemmas import bases
from workbench.lexicon.names import spelling
from workbench.model.analysis import Analysis, Target
from workbench.model.decisions import Decision
from workbench.model.tagging import with_senses
from workbench.model.tags import WORDNET_POS
from workbench.search.engine import search_blocks
from workbench.search.index.corpus import Corpus
from workbench.search.index.corpus_index import CorpusIndex
from workbench.search.index.rows import MULTIWORD, NAME, WORD
from workbench.search.lines import ConcordanceLine
from workbench.search.matches import Matches
from workbench.search.plain import Query
from workbench.search.query.syntax import ParsedQuery
from workbench.search.subcorpora import scope_of

_BATCH = 50
_CLASSES = {"PROPN": ("NOUN", "ADJ"), "AUX": ("VERB",), "NUM": ("ADJ", "NOUN"), "X": ("NOUN",)}
"""Where a dictionary may list a word that is no content word. Others are adverbs or adjectives."""

_Hit = tuple[int, tuple[int, ...], int]
"""A sentence's id, the tokens that match, and the matched word among them."""


class Concordance:
    """The keyword-in-context (KWIC) search of an open project."""

    def __init__(self, index: CorpusIndex, prefer: Callable[[ParsedQuery], None]) -> None:
        """`prefer` has the passages that may match a query analysed first."""
        self._index, self._prefer = index, prefer
        self._project, self._analyses = index.states.project, index.states.analyses
        self._adapter = index.states.adapter

    @property
    def corpus(self) -> Corpus:
        """The state that the latest search read, or a later one."""
        return self._index.corpus

    def matches(self, query: ParsedQuery) -> Iterator[Matches | None]:
        """Those of one state, in order, among what is analysed of the active subcorpus.

        None is a pause for the window.
        """
        self._prefer(query)
        yield from self._index.catch_up()
        corpus = self._index.corpus
        yield from search_blocks(corpus, query, scope_of(self._project).mask(corpus))

    def all_matches(self, query: ParsedQuery) -> Generator[None, None, Matches]:
        """The same as one whole, after the pauses."""
        found = []
        for block in self.matches(query):
            found += [] if block is None else [block]
            yield
        return Matches.joined(found[0].corpus if found else self.corpus, found)

    def search(self, query: Query) -> Iterator[list[ConcordanceLine]]:
        """The lines, in batches. Start again if the documents change."""
        for matches in self.matches(query.parsed()):
            for at in range(0, len(matches or ()), _BATCH):
                yield self.lines_of(matches[at : at + _BATCH]) if matches else []
            yield []

    def lines_of(self, matches: Matches) -> list[ConcordanceLine]:
        """A line for each, with the decisions made since. It takes 0.1 ms, so ask for few."""
        corpus = matches.corpus
        if matches.nodes:
            nodes = [corpus.token_of(positions).tolist() for positions in matches.nodes.values()]
            tokens = [tuple(sorted(some)) for some in zip(*nodes, strict=True)]
        else:
            firsts, sizes = corpus.token_of(matches.starts), matches.stops - matches.starts
            spans = map(range, firsts.tolist(), (firsts + sizes).tolist())
            tokens = list(map(tuple, spans))
        ids, words = corpus.ids[matches.sentences], corpus.token_of(matches.targets)
        return self._lines(zip(ids.tolist(), tokens, words.tolist(), strict=True))

    def refreshed(self, lines: Iterable[ConcordanceLine]) -> list[ConcordanceLine]:
        """The same lines, as they stand now."""
        return self._lines((line.sentence, line.tokens, line.token) for line in lines)

    def _lines(self, hits: Iterable[_Hit]) -> list[ConcordanceLine]:
        lines = [self._line(*hit) for hit in hits]
        undecided: dict[tuple[str, str], list[tuple[int, Target]]] = defaultdict(list)
        for row, line in enumerate(lines):
            if (target := line.target) and target.senses and not target.decision:
                undecided[target.lemma, target.pos].append((row, target))
            elif target and target.decision:
                lines[row] = replace(line, target=self._adapter.offer(target))
        for some in undecided.values():
            rows, targets = zip(*some, strict=True)
            adapted = self._adapter.adapt(targets, [lines[row].document for row in rows])
            for row, target in zip(rows, adapted, strict=True):
                lines[row] = replace(lines[row], target=target)
        return lines

    def _line(self, sentence: int, tokens: tuple[int, ...], token: int) -> ConcordanceLine:
        """With its target as the tagger gave it, and any decision on that."""
        document, index = self._project.place(sentence)
        line = ConcordanceLine(sentence, document.id, index, tokens, None, token)
        decisions, cache = self._project.decisions(sentence), self._analyses.cache
        inputs = self._analyses.inputs(sentence, decisions)
        target = cache.any_target(inputs, token)
        own = _covering([target] if target else [], decisions, token)
        if own and len(own.tokens) == 1:  # Most are, and their sentences need no decoding.
            return replace(line, target=own, unit=_unit(own))
        analysis = cache.any_analysis(inputs)
        if analysis is None:
            return replace(line, target=own, unit=_unit(own) if own else "")
        alone = self._entry(analysis, token)
        if own := _covering(analysis.targets or (), decisions, token):
            return replace(line, target=own, unit=_unit(own), alone=alone)
        return replace(line, target=alone, unit=NAME if analysis.tags[token - 1] == "PROPN" else "")

    def _entry(self, analysis: Analysis, token: int) -> Target:
        """A word as a target by itself, under an entry that has senses if there is one."""
        lexicon = self._index.corpus.attributes.inventory.lexicon
        lemma, tag = spelling(analysis.lemmas[token - 1]), analysis.tags[token - 1]
        classes = (tag,) if tag in WORDNET_POS else _CLASSES.get(tag, ("ADV", "ADJ"))
        for pos in classes:
            for entry in (lemma, *bases(lexicon, lemma, pos)):
                if lexicon.keys(entry, pos):
                    return Target((token,), entry, pos, ())
        return Target((token,), lemma, "NOUN" if tag == "PROPN" else tag, ())


def _covering(
    targets: Sequence[Target], decisions: Sequence[Decision], token: int
) -> Target | None:
    decided = with_senses(Analysis((), (), targets=tuple(targets)), decisions).targets or ()
    return next((target for target in decided if token in target.tokens), None)


def _unit(target: Target) -> str:
    if target.decision and target.decision.verdict == "name":
        return NAME
    return MULTIWORD if len(target.tokens) > 1 else WORD
