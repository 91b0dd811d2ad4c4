"""The sentence boundary classifier, for the places where punctuation does not settle it."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise, repeat

import msgspec
import regex

from workbench.analysis.english import word_lists
from workbench.analysis.linear import read_model
from workbench.model.text import REMEMBERED_WORDS, Token, plain_form

BOUNDARIES = "boundaries.json"
_SHAPES = regex.compile(
    r"(?P<link>(?:https?:|www\.).*)|(?P<mail>.+@.+)|(?P<file>..+\.\p{Ll}{3,4})"
    r"|(?P<date>\d+/\d+/\d+)|(?P<time>\d+:[\d:]+)|(?P<phone>[\d-]*\d-\d{4})|(?P<year>[12]\d{3})"
    r"|(?P<number>\d[\d.,]*)|(?P<initial>\p{Lu}\.)|(?P<short>\p{L}.*\.)|(?P<letter>\p{Lu})"
    r"|(?P<upper>\p{Lu}+)|(?P<title>\p{Lu}.*)|(?P<lower>\p{Ll}.*)|(?P<code>[\p{L}\d].*)"
    r"|(?P<dots>\.\.+)|(?P<cry>[!?]{2,})|(?P<rule>[-=_*~+#]{3,})|(?P<face>[:;=].+|\p{So}.*)"
)
_OPENING = 6
_LENGTHS = "0123445555666666777777778888888888889"
_QUOTES = frozenset(("'", '"', "''", "``"))
_CLOSING = frozenset(",;:.!?)]")
_RESTARTS = frozenset(("i", "im", "thanks", "hope", "please"))
_LEADING = word_lists("segmentation")["sentences"]["leading"]
_CLOSED = _QUOTES | {".", "?", "!"}
_FINITE = frozenset(("VBD", "VBP", "VBZ", "MD"))


class BoundaryModel(msgspec.Struct, frozen=True):
    """A logistic regression, which `workbench train sentences` makes."""

    weights: dict[str, float]
    classes: dict[str, str]
    """The common words, parted by spaces, by their usual Penn tag and how often they have a
    capital inside a sentence, from 0 to 3."""


class BoundaryClassifier:
    """Revises the sentences that the rules have cut a paragraph into."""

    def __init__(self, model: BoundaryModel) -> None:
        self._weights = model.weights
        self.classes = {w: name for name, words in model.classes.items() for w in words.split()}
        self._described = lru_cache(REMEMBERED_WORDS)(self._describe)

    def _describe(self, form: str) -> tuple[str, str, str, bool]:
        """The form in lower case, its shape, its shape and class, and if it is a finite verb."""
        lower, match = form.lower(), _SHAPES.fullmatch(form)
        shape, kind = str(match.lastgroup) if match else form[:2], self.classes.get(lower, "")
        return lower, shape, f"{shape}/{kind}", kind[:-1] in _FINITE

    def doubtful(self, pieces: Sequence[Sequence[Token]]) -> Iterator[tuple[Token, list[str]]]:
        """Each token that may or may not start a sentence, with its features."""
        before: list[str] = []
        for number, piece in enumerate(pieces):
            forms = [plain_form(token.text) for token in piece]
            if before and _open_to_doubt(before, forms):
                yield piece[0], self._at_stop(before, forms)
            places = [
                at
                for at, (last, form) in enumerate(pairwise(forms), 1)
                if not (form[0].islower() and (last == "," or last.isalpha())) or form in _RESTARTS
                if form not in _CLOSING
                and last not in _LEADING
                and piece[at - 1].end < piece[at].start
            ]
            if places[:1] == [1] and forms[0].endswith(".") and forms[0][0].isdigit():
                del places[0]  # An item keeps its number.
            if places and forms[-1] in _CLOSED and not forms[0][0].islower():
                places = [at for at in places if not _runs_on(forms, at)]
            if places:
                edges = f"{number == 0:d}{number == len(pieces) - 1:d}"
                found = self._inside(forms, places, edges)
                yield from zip((piece[at] for at in places), found, strict=True)
            before = forms

    def _at_stop(self, before: Sequence[str], after: Sequence[str]) -> list[str]:
        (word, _, kind, _), (stop, mark, _, _) = map(self._described, ["^", *before][-2:])
        first, shape, opening, _ = self._described(after[0])
        features = (
            *("", stop, f"{mark} {shape}", f"{mark} {opening}", f"{kind} {mark}", f"then {first}"),
            f"after {word}",
            f"{mark} left {_length(len(before))}",
            f"{mark} right {_length(len(after))}",
            f"{mark} {shape} opened {self._described(before[0])[1]}",
            f"{mark} closed {self._described(after[-1])[1]}",
            f"bracket {before.count('(') > before.count(')')}",
        )
        return [f"stop {feature}" for feature in features]

    def _inside(self, forms: list[str], places: list[int], edges: str) -> Iterator[list[str]]:
        words, shapes, kinds, finite = zip(
            *map(self._described, ["^", "^", *forms, "$", "$"]), strict=True
        )
        verbs = [at for at, is_verb in enumerate(finite) if is_verb] or [len(words), 0]
        end = shapes[-4 if forms[-1] in _QUOTES else -3]
        end = end if end in (".", "?", "!", "cry", "dots") else "open"
        titled = 4 * (shapes.count("title") + shapes.count("upper")) // len(forms)
        style = f"{';' in forms:d}{not _QUOTES.isdisjoint(forms):d}{min(forms.count(','), 4)}"
        for place in places:
            at = place + 2
            word, shape, kind = words[at], shapes[at], kinds[at]
            last, last_shape, last_kind = words[at - 1], shapes[at - 1], kinds[at - 1]
            left, right = _length(place), _length(len(forms) - place)
            clauses = f"{verbs[0] < at:d}{verbs[-1] >= at:d}"
            near = forms[max(place - 30, 0) : place]
            inside = f"{near.count('(') > near.count(')'):d}{near.count(chr(34)) % 2}"
            yield [
                f"e {end} {edges}",
                f"w {word} {shape}",
                f"k {kind}",
                f"ke {kind} {end}",
                f"-w {last}",
                f"-k {last_kind}",
                f"-ws {last} {shape}",
                f"-sw {last_shape} {word}",
                f"-sk {last_shape} {kind}",
                f"-ks {last_kind} {shape}",
                f"-ww {words[at - 2]} {last}",
                f"-ks2 {kinds[at - 2]} {last_shape}",
                f"-w2 {words[at - 2]}",
                f"+w {words[at + 1]}",
                f"+ww {word} {words[at + 1]}",
                f"+k {shape} {kinds[at + 1]}",
                f"+ss {shape} {shapes[at + 1]} {shapes[at + 2]}",
                f"-ss {shapes[at - 2]} {last_shape} {shape}",
                f"ssss {last_shape} {shape} {shapes[at + 1]} {end}",
                f"l {left} {last_shape} {edges[0]}",
                f"r {right} {end} {shape}",
                f"lr {left} {right} {end}",
                f"v {clauses} {last_shape} {end}",
                f"vk {clauses} {kind}",
                f"o {kinds[2]} {left}",
                f"ow {words[2]} {last_shape}",
                f"i {inside}",
                f"s {style} {end}",
                f"t {titled} {kind}",
                f"ts {titled} {last_shape} {shape}",
                f"lk {left} {last_kind}",
                f"rk {right} {kind}",
            ]

    def revised(self, pieces: Sequence[list[Token]]) -> Iterator[list[Token]]:
        weight, zeros = self._weights.get, repeat(0.0)
        starts = {piece[0].start for piece in pieces}
        flipped = {
            token.start
            for token, features in self.doubtful(pieces)
            if (sum(map(weight, features, zeros)) > 0) != (token.start in starts)
        }
        if not flipped:
            yield from pieces
            return
        tokens, starts = [token for piece in pieces for token in piece], starts ^ flipped
        cuts = [at for at, token in enumerate(tokens) if token.start in starts]
        yield from (tokens[first:stop] for first, stop in pairwise([*cuts, len(tokens)]))


def _length(tokens: int) -> str:
    return _LENGTHS[min(tokens, len(_LENGTHS) - 1)]


def _runs_on(forms: Sequence[str], at: int) -> bool:
    """In a well-formed sentence, a place past the greeting or title that it might open with."""
    last = forms[at - 1]
    return at > _OPENING and (last in ",;" or (last.isalpha() and last.islower()))


def _open_to_doubt(before: Sequence[str], after: Sequence[str]) -> bool:
    """The rules are trusted on quotations, and on one closing mark before a capital."""
    plain = before[-1] in (".", "?", "!") and not after[0][0].islower()
    return not plain and _QUOTES.isdisjoint((*before[-2:], after[0]))


@cache
def shipped_classifier() -> BoundaryClassifier:
    return BoundaryClassifier(read_model(BOUNDARIES, BoundaryModel))
