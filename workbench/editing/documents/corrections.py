"""Correcting a document's text and its boundaries, each as one edit that keeps the decisions."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise

from workbench.analysis.segmentation import segment
from workbench.editing.documents.edits import Rewrite, StoredSentences
from workbench.editing.documents.realign import Realigner
from workbench.editing.documents.reconciling import common_prefix
from workbench.editing.project import Project
from workbench.formats.prose.plain_text import check_characters
from workbench.model.errors import WorkbenchError
from workbench.model.text import Sentence, Token


class _Stretch:
    """Consecutive sentences of a document, as a run of tokens with marks where sentences start."""

    def __init__(self, project: Project, document: int, first: int, stop: int) -> None:
        self.document, self.text = document, project.text(document)
        ids = project.document(document).sentences[max(first, 0) : stop]
        self.stored = StoredSentences.read(project.file, ids)
        self.ids = ids
        self.tokens = [token for sentence in self.stored.sentences for token in sentence.tokens]
        self.starts = {sentence.tokens[0].start for sentence in self.stored.sentences}

    @classmethod
    def of(cls, project: Project, sentence: int, count: int = 1) -> "_Stretch":
        document, index = project.place(sentence)
        return cls(project, document.id, index, index + count)

    def token(self, number: int) -> Token:
        if not 1 <= number <= len(self.tokens):
            raise WorkbenchError(f"There is no token {number}. Choose 1 to {len(self.tokens)}.")
        return self.tokens[number - 1]

    def rewritten(
        self,
        label: str,
        tokens: Sequence[Token],
        starts: Iterable[int],
        same: tuple[int, int],
        change: tuple[int, int, str] | None = None,
    ) -> Rewrite:
        """The edit to new tokens and starts. `same` counts the unchanged tokens at either end."""
        start, end, typed = change or (self.tokens[0].start, self.tokens[0].start, "")
        text = self.text[:start] + typed + self.text[end:]
        cuts = {0, len(tokens), *(bisect_left(tokens, at, key=lambda t: t.start) for at in starts)}
        new = [
            Sentence(text[run[0].start : run[-1].end], run[0].start, run)
            for run in (tuple(tokens[a:b]) for a, b in pairwise(sorted(cuts)))
        ]
        old = self.stored.sentences
        if old and not new:
            raise WorkbenchError("That would leave no words. Remove the document instead.")
        for index, sentence in enumerate(new if old else ()):
            # It has the metadata of the sentence that it starts in.
            at = sentence.start
            was = min(at, start) if at < start + len(typed) else at - len(typed) + end - start
            home = max(bisect_right(old, was, key=lambda each: each.start) - 1, 0)
            new[index] = replace(sentence, metadata=old[home].metadata)
        realigner = Realigner(old, new, *same)
        ids: list[int | None] = [None] * len(new)
        for index, sentence in enumerate(old):
            home = realigner.homes.get(index, index)
            if home < len(new) and realigner.origins.get(home, index) == index:
                ids[home] = self.ids[index]
                new[home] = replace(
                    new[home], id=sentence.id, fields=sentence.fields, metadata=sentence.metadata
                )
            for instance in sentence.instances or ():
                if found := realigner.follow(index, instance.tokens):
                    named = (*(new[found[0]].instances or ()), replace(instance, tokens=found[1]))
                    new[found[0]] = replace(new[found[0]], instances=named)
        if old and all(sentence.instances is not None for sentence in old):
            new = [replace(sentence, instances=sentence.instances or ()) for sentence in new]
        content = StoredSentences(new, realigner.carry(self.stored.decisions), ids)
        focus = max(bisect_right(new, start, key=lambda sentence: sentence.start) - 1, 0)
        return Rewrite(label, self.document, start, end, typed, self.ids, content, focus)


def _shifted(token: Token, by: int) -> Token:
    return replace(token, start=token.start + by, end=token.end + by)


def _read(text: str, start: int, end: int) -> tuple[list[Token], set[int]]:
    """The tokens and sentence starts that the segmenter finds in a stretch."""
    sentences = segment(text[start:end])
    tokens = [_shifted(token, start) for sentence in sentences for token in sentence.tokens]
    return tokens, {start + sentence.tokens[0].start for sentence in sentences}


def _touched(project: Project, document: int, low: int, high: int) -> tuple[_Stretch, int, int]:
    """A stretch of text widened to whole words, with its sentences and one more on either side."""
    text, spans = project.text(document), project.document(document).spans
    while True:
        while low and not text[low - 1].isspace():
            low -= 1
        while high < len(text) and not text[high].isspace():
            high += 1
        first = bisect_right(spans, low, key=lambda span: span[1])
        stop = bisect_left(spans, high, key=lambda span: span[0])
        stretch = _Stretch(project, document, first - 1, stop + 1)
        # A token may have spaces inside, and so reach further.
        cut = [t for t in stretch.tokens if t.start < low < t.end or t.start < high < t.end]
        if not cut:
            return stretch, low, high
        low, high = min(low, cut[0].start), max(high, cut[-1].end)


def replace_text(project: Project, document: int, start: int, end: int, typed: str) -> Rewrite:
    """Put `typed` in place of a stretch of a document's text.

    Only the words that it touches are tokenised again, and a sentence boundary moves only where the
    change alters what the segmenter makes of it. So boundaries set by hand or by a corpus stay.
    """
    check_characters(typed, "The text")
    old = project.text(document)
    if not 0 <= start <= end <= len(old):
        raise WorkbenchError(f"The document has {len(old)} characters. Choose a stretch inside it.")
    kept = common_prefix(old[start:end], typed)
    start, typed = start + kept, typed[kept:]
    kept = common_prefix(old[start:end][::-1], typed[::-1])
    end, typed = end - kept, typed[: len(typed) - kept]
    new, shift = old[:start] + typed + old[end:], len(typed) - (end - start)

    stretch, low, high = _touched(project, document, start, end)
    touched = [token for token in stretch.tokens if token.end > low and token.start < high]
    before = [token for token in stretch.tokens if token.end <= low]
    after = [token for token in stretch.tokens if token.start >= high]

    left, right = before[0].start if before else low, after[-1].end if after else high
    _, were = _read(old, left, right)
    found, are = _read(new, left, right + shift)
    # Where the change left a token where and as it was, it keeps what an import gave it.
    survivors = [
        t if t.end <= start else _shifted(t, shift)
        for t in touched
        if t.end <= start or t.start >= end
    ]
    known = {(token.text, token.start): token for token in survivors}
    fresh = [
        known.get((t.text, t.start), t) for t in found if low <= t.start and t.end <= high + shift
    ]
    formerly = {t.start: t.start for t in before} | {t.start + shift: t.start for t in after}
    formerly |= {
        t.start if t.start < start else t.start + shift: t.start
        for t in touched
        if not start <= t.start < end
    }
    if touched and fresh:
        formerly.setdefault(fresh[0].start, touched[0].start)
    tokens = [*before, *fresh, *(_shifted(token, shift) for token in after)]

    def starts_sentence(at: int) -> bool:
        was = formerly.get(at)
        unmoved = was is not None and (was in were) == (at in are)
        return was in stretch.starts if unmoved else at in are

    starts = filter(starts_sentence, (token.start for token in tokens))
    same = len(before), len(after)
    return stretch.rewritten("correct text", tokens, starts, same, (start, end, typed))


def retype_sentence(project: Project, sentence: int, typed: str) -> Rewrite:
    document, index = project.place(sentence)
    return replace_text(project, document.id, *document.spans[index], typed)


def adopt_sentences(
    project: Project, document: int, run: range, theirs: Sequence[Sentence], their_text: str
) -> Rewrite:
    """Put another copy's sentences, with their boundaries, in place of a run of ours."""
    stretch = _Stretch(project, document, run.start, run.stop)
    start, end = stretch.tokens[0].start, stretch.tokens[-1].end
    shift = start - theirs[0].start
    tokens = [replace(_shifted(t, shift), fields=()) for s in theirs for t in s.tokens]
    words = [t.text for t in stretch.tokens], [t.text for t in tokens]
    for a, b, size in SequenceMatcher(None, *words).get_matching_blocks():
        for i in range(size):  # An unchanged token keeps what an import gave it.
            tokens[b + i] = replace(tokens[b + i], fields=stretch.tokens[a + i].fields)
    change = start, end, their_text[theirs[0].start : theirs[-1].end]
    starts = [sentence.start + shift for sentence in theirs]
    return replace(stretch.rewritten("merge", tokens, starts, (0, 0), change), logged=False)


def split_sentence(project: Project, sentence: int, token: int) -> Rewrite:
    """Start a new sentence at a token."""
    stretch = _Stretch.of(project, sentence)
    if token == 1:
        raise WorkbenchError("The sentence starts there already. Choose a later word.")
    starts = [stretch.token(token).start]
    return stretch.rewritten("split sentence", stretch.tokens, starts, (len(stretch.tokens), 0))


def merge_sentences(project: Project, sentence: int) -> Rewrite:
    """Join a sentence with the next."""
    stretch = _Stretch.of(project, sentence, 2)
    if len(stretch.ids) < 2:
        raise WorkbenchError("This is the document's last sentence. Choose an earlier one.")
    return stretch.rewritten("merge sentences", stretch.tokens, [], (len(stretch.tokens), 0))


def split_token(project: Project, sentence: int, token: int, characters: int) -> Rewrite:
    """Cut a token in two, after so many characters."""
    stretch = _Stretch.of(project, sentence)
    whole, tokens = stretch.token(token), stretch.tokens
    left, right = whole.text[:characters].rstrip(), whole.text[characters:].lstrip()
    if characters < 1 or not left or not right:
        raise WorkbenchError(f"That leaves a part of “{whole.text}” empty. Cut it further in.")
    parts = (
        Token(left, whole.start, whole.start + len(left)),
        Token(right, whole.end - len(right), whole.end),
    )
    new = [*tokens[: token - 1], *parts, *tokens[token:]]
    return stretch.rewritten("split token", new, [], (token - 1, len(tokens) - token))


def merge_tokens(project: Project, sentence: int, token: int) -> Rewrite:
    """Make one token of a token and the next."""
    stretch = _Stretch.of(project, sentence)
    start, end, tokens = stretch.token(token).start, stretch.token(token + 1).end, stretch.tokens
    new = [*tokens[: token - 1], Token(stretch.text[start:end], start, end), *tokens[token + 1 :]]
    return stretch.rewritten("merge tokens", new, [], (token - 1, len(tokens) - token - 1))
