"""Sentence segmentation: text into sentences of Universal Dependencies tokens, with offsets."""

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate, chain

import regex

from workbench.analysis.boundaries import shipped_classifier
from workbench.analysis.english import word_lists
from workbench.analysis.tokens import EMOTICON, RAISED, tokenise
from workbench.model.text import Sentence, SentenceMode, Token, plain_form, tokens_at

LONGEST_SENTENCE = 500
"""In tokens. A longer run, as of unpunctuated speech, is cut into sentences of `_CUT`."""
_CUT = range(12, 31)
_STRETCH = 50_000
"""In characters. A longer paragraph is read in stretches."""
_CARRIED = 1_000
"""So many tokens of each stretch are read again with the next."""

_LISTS = word_lists("segmentation")["sentences"]
_RUN = re.compile(r"[^\s\x00-\x1f\x7f-\x9f]+")
_SPACE = re.compile(r"\s")
_BREAK = r"(?>\r{1,9}\n|[\n\r\v\f\x85\u2028\u2029])"
_LINE_BREAK = regex.compile(_BREAK)
_BLANK_LINE = regex.compile(rf"\u2029|{_BREAK}[\s\p{{Cc}}\p{{Cf}}]*?{_BREAK}")
_STOP = regex.compile(r"\.+|[!?]+|--+")
_INITIALS = regex.compile(r"\p{Lu}|(?:\p{L}\.)+\p{L}")
_ITEM_NUMBER = regex.compile(r"\d{1,3}(?:\.\d+)*|[IVX]+|[ivx]+|[a-z]")
_LABEL = regex.compile(r"[IVXLC]+|\p{Lu}|\p{Lu}{1,3}[.-]?\d.*")
_VERSE = regex.compile(r"\d{1,3}:\d{1,3}|[ivxlc]{2,}")
_VERSE_LINES = 4
_VERSE_WORDS = 5
"""The lines of an address or a signature are shorter, on average."""
_LONGEST_ABBREVIATION = 6
_TRAILER = regex.compile(rf"[”’»)\]]|{EMOTICON}|[\p{{Extended_Pictographic}}\p{{RI}}].*")
_NOTE_MARK = regex.compile(rf"(?:\[[^\[\]]{{1,40}}\]|{RAISED}+(?:[,–-]{RAISED}+)*)+")
_NOTE_NUMBER = regex.compile(
    r"(?:\d{1,3}(?:[,–-]\d{1,3})*|\(\d{1,3}\)|\{\d{1,3}\})(?= \W*[\p{Lu}\d])"
)
"""A footnote's number that has lost its raised type. Only a new sentence shows it to be one."""
_QUOTES = ("'", '"', "''")
_OPENING = (*_QUOTES, "``", "`", "(", "[", "_", "*")


def _stretches(text: str, mode: SentenceMode) -> Iterator[tuple[int, int, bool]]:
    """The span of each paragraph, line or stretch of one, and whether it ends there."""
    breaks = (_LINE_BREAK if mode == "lines" else _BLANK_LINE).finditer(text)
    start = 0
    for stop, after in chain((found.span() for found in breaks), [(len(text), 0)]):
        while space := _SPACE.search(text, start + _STRETCH, stop):
            yield start, (start := space.start()), False
        yield start, stop, True
        start = after


def _tokens(text: str, start: int, stop: int) -> list[Token]:
    texts = list(chain.from_iterable(map(tokenise, _RUN.findall(text, start, stop))))
    starts = []
    for word in texts:
        starts.append(start := text.find(word, start))
        start += len(word)
    return tokens_at(texts, starts)


def _listed(word: str, name: str) -> bool:
    if word in _LISTS[name] or word.lower() in _LISTS[name]:
        return True
    return word.isupper() and len(word) > 2 and word.title() in _LISTS[name] and name != "doubtful"


def _is_code(word: str) -> bool:
    """Such as `B12` or `XII`, which no sentence starts with."""
    return len(word) > 1 and bool(_LABEL.fullmatch(word))


class _Block:
    """A paragraph's tokens, and the rules for where its sentences end."""

    def __init__(self, tokens: list[Token], words: Mapping[str, str]) -> None:
        self.tokens, self.words = tokens, words
        self.forms = [plain_form(token.text) for token in tokens]

    def form(self, at: int) -> str:
        return self.forms[at] if 0 <= at < len(self.forms) else ""

    def attached(self, at: int) -> bool:
        """Whether the token follows the one before it with no space."""
        return 0 < at < len(self.tokens) and self.tokens[at - 1].end == self.tokens[at].start

    def next_word(self, at: int) -> int:
        """The first token from `at` on that has a letter or digit, if one is near."""
        if self.form(at).isalnum():
            return at
        near = range(at, min(at + 8, len(self.forms)))
        return next((i for i in near if any(map(str.isalnum, self.forms[i]))), near.stop)

    def past_note(self, at: int, mark: regex.Pattern[str] = _NOTE_MARK) -> int:
        """The token after a footnote mark that clings to the token before `at`, or else `at`."""
        if not self.attached(at) or not (self.forms[at][0] in "[({" or self.forms[at][0].isdigit()):
            return at
        near = range(at, min(at + 16, len(self.tokens)))
        texts = [" " * (not self.attached(i)) + self.tokens[i].text for i in near]
        found = mark.match("".join(texts))
        ends = list(accumulate(map(len, texts)))
        return at + ends.index(found.end()) + 1 if found and found.end() in ends else at

    def abbreviates(self, at: int, first: int) -> bool:
        """Whether this full stop belongs to the word before it, in a sentence that goes on."""
        word, after = self.form(at - 1), self.next_word(self.past_note(at + 1))
        following = self.form(after)
        if not self.attached(at) or not word[-1].isalnum() or not self.form(at + 1):
            return False
        if self.attached(at + 1) and self.form(at + 1) in (",", ";", ":", "?", "!", "'s"):
            return word[-1].isalpha()
        if not following:
            return False
        listing = at - 1 == first or (word == "1" and self.form(at - 2) == ":")
        if listing and _ITEM_NUMBER.fullmatch(word):
            return True
        if _listed(word, "never_final") and word not in ("V", "MS"):
            return True
        before_initial = len(following) == 1 and self.form(after + 1) == "."
        if word == "I":
            return before_initial or (self.form(at - 2) == "." and len(self.form(at - 3)) == 1)
        clock = word.lower() in ("a.m", "p.m") or (word == "m" and self.form(at - 3) in ("a", "p"))
        if (clock or word in ("Wed", "Sat", "Sun")) and following[0].isupper():
            return following in _LISTS["after_time"] or (clock and following[1:].isupper())
        if _listed(word, "labels") and (_LABEL.fullmatch(following) or not following[0].isupper()):
            return True
        if _listed(word, "abbreviations") or _INITIALS.fullmatch(word):
            closed = self.attached(at + 1) and self.form(at + 1) in _QUOTES
            if following[0].isupper() and (closed or self.closes_phrase(at, after)):
                return False
            if "." in word:  # `U.S.3 The`
                following = self.form(self.next_word(self.past_note(after, _NOTE_NUMBER)))
            return before_initial or following not in _LISTS["openers"]
        if following[0].isupper():
            code = word in _LISTS["doubtful"] and word.istitle() and _is_code(following)
            quantity = word in _LISTS["measures"] and following not in _LISTS["openers"]
            return code or quantity
        if word == "no":
            return following.isdigit() and self.form(at - 2) not in _LISTS["reporting_verbs"]
        listed = _listed(word, "often_final") or _listed(word, "doubtful")
        return listed or self.looks_abbreviated(at, first)

    def closes_phrase(self, at: int, after: int) -> bool:
        """Whether the likes of `vitamin C.` or `Acme Inc.` end the sentence before a capital."""
        before, word = self.form(at - 2), self.forms[at - 1]
        if len(word) == 1:
            return before.lower() in _LISTS["lettered"] and self.form(after + 1) != "."
        seldom_capital = self.words.get(self.forms[after].lower(), "").endswith("0")
        last = _listed(word, "after_names") and before.istitle()
        return seldom_capital and (last or "." in word) and self.form(after + 1).islower()

    def looks_abbreviated(self, at: int, first: int) -> bool:
        """Whether a word on no list is cut short: `Ezek. 3`, or `Rosa canina hort. alba`."""
        word, following = self.forms[at - 1], self.form(at + 1)
        if not word.isalpha() or len(word) > _LONGEST_ABBREVIATION or self.attached(at + 1):
            return False
        if word.istitle() and _VERSE.fullmatch(following):
            return self.form(at + 2).lower() not in ("am", "pm", "a.m", "p.m")
        if word.isupper():
            return False
        known = word.lower() in self.words
        if following[0].isdigit():
            return not known and len(word) < _LONGEST_ABBREVIATION
        if not (following[0].islower() and self.form(self.next_word(first))[:1].isupper()):
            return False
        if known:  # Only in a name that is all rare words: `Rosa canina cult. alba`.
            beside = following, self.form(at - 2)
            return all(form.isalpha() and form.lower() not in self.words for form in beside)
        return following.title() not in _LISTS["openers"] or following in _LISTS["continuing"]

    def past_closers(self, at: int) -> int:
        """The token after a stop and the quotes, brackets, notes and emoji that trail it."""
        end = at + 1
        while (form := self.form(end)) and form not in (",", ";", ":") and not form.isalpha():
            if (past := max(self.past_note(end), self.past_note(end, _NOTE_NUMBER))) > end:
                end = past
                continue
            trails = self.attached(end) and not any(map(str.isalnum, form))
            last_quote = form in _QUOTES and not self.attached(end + 1)
            if not (
                trails or last_quote or form == "." or _TRAILER.fullmatch(self.tokens[end].text)
            ):
                break
            end += 1
        while end > at + 1 and self.attached(end) and self.form(end - 1) in _OPENING:
            if self.form(end) in (",", ";", ":"):
                break
            end -= 1
        return end

    def reports_speech(self, at: int) -> bool:
        """Whether the likes of `Mrs. Reed asked` start here."""
        if self.form(at) != "I" and self.form(at) in _LISTS["openers"]:
            return False
        rest = (form for form in self.forms[at : at + 5] if form[0].islower())
        return next(rest, "") in _LISTS["reporting_verbs"]

    def ends(self, at: int, end: int, first: int) -> bool:
        """Whether the stop at `at`, with what trails it up to `end`, ends the sentence."""
        stop, closers = self.forms[at], self.forms[at + 1 : end]
        after = self.next_word(end)
        following = self.form(after)
        if not following or self.form(end) in (",", ";", ":") or self.next_word(first) > at:
            return False
        quoted = any(closer in _QUOTES for closer in closers)
        if stop[0] == "-" and not quoted:
            return False
        if stop != "." and quoted and after == end and self.reports_speech(after):
            return False
        if stop.startswith("..") or (stop == "." and "." in closers[:1]):
            return following[0].isupper() and (following != "I" or quoted)
        if stop != "." and ")" in closers and "(" in self.forms[max(first + 1, at - 6) : at]:
            return False
        if following[0].islower():
            # `Alas! he was gone` is one sentence, unless the writer never uses capitals.
            careless = self.form(self.next_word(first))[:1].islower()
            return not closers and not self.attached(end) and (stop == "." or careless)
        return following[0].isupper() or not self.attached(end)

    def sentences(self, split: bool) -> Iterator[list[Token]]:
        sentence: list[Token] = []
        first = at = 0
        for mark in [n for n, form in enumerate(self.forms) if form[0] in ".!?-"]:
            if mark < at:
                continue
            sentence += self.tokens[at:mark]
            at, form, end = mark, self.forms[mark], mark + 1
            if form == "." and sentence and self.abbreviates(at, first):
                word = sentence.pop()
                sentence.append(
                    Token(word.text + self.tokens[at].text, word.start, self.tokens[at].end)
                )
            elif split and form != "-" and _STOP.fullmatch(form):
                end = self.past_closers(at)
                sentence += self.tokens[at:end]
                if self.ends(at, end, first):
                    yield sentence
                    sentence, first = [], end
            else:
                sentence.append(self.tokens[at])
            at = end
        sentence += self.tokens[at:]
        if sentence:
            yield sentence


def _within_limit(text: str, tokens: list[Token]) -> Iterator[list[Token]]:
    """Cut an endless run of words, at a line break if there is one, else after a mark or a word."""

    def merit(at: int) -> tuple[bool, bool, bool, int]:
        gap = text[tokens[at - 1].end : tokens[at].start]
        return bool(_LINE_BREAK.search(gap)), bool(gap), tokens[at - 1].text in ";:,", at

    first = 0
    while len(tokens) > LONGEST_SENTENCE and len(tokens) - first > _CUT[-1]:
        cut = max((first + length for length in _CUT), key=merit)
        yield tokens[first:cut]
        first = cut
    yield tokens[first:]


def _is_verse(paragraph: str) -> bool:
    """Full lines that all open with a capital, which the classifier would take for sentences."""
    lines = paragraph.strip().splitlines()
    if sum(line.lstrip(" \t\"'“‘(")[:1].islower() for line in lines) > len(lines) // 4:
        return False
    return len(lines) >= _VERSE_LINES and len(paragraph.split()) >= _VERSE_WORDS * len(lines)


def split_by_rules(text: str, words: Mapping[str, str]) -> Iterator[list[list[Token]]]:
    """Each paragraph as the classifier is given it. `words` has the common words' classes."""
    for start, stop, _ in _stretches(text, "auto"):
        if block := _tokens(text, start, stop):
            yield list(_Block(block, words).sentences(split=True))


def sentences_in(text: str, mode: SentenceMode = "auto") -> Iterator[Sentence]:
    """As `segment`, but one at a time, in memory that does not grow with the text."""
    classifier = shipped_classifier()
    carried: list[Token] = []
    for first, stop, ends in _stretches(text, mode):
        if not (block := carried + _tokens(text, first, stop)):
            continue
        edge, done = len(text) if ends else block[-_CARRIED:][0].start, 0
        pieces = list(_Block(block, classifier.classes).sentences(split=mode == "auto"))
        revise = mode == "auto" and not _is_verse(text[first:stop])
        for sentence in classifier.revised(pieces) if revise else pieces:
            for tokens in _within_limit(text, sentence):
                if tokens[-1].end <= edge:
                    start, done = tokens[0].start, tokens[-1].end
                    yield Sentence(text[start:done], start, tuple(tokens))
        carried = [] if ends else [token for token in block if token.start >= done]


def segment(text: str, mode: SentenceMode = "auto") -> tuple[Sentence, ...]:
    """The sentences of `text`. A blank line always ends one, and with `lines` only lines do.

    >>> [sentence.forms for sentence in segment("Dr. Reed can’t swim. I can.")]
    [['Dr.', 'Reed', 'ca', "n't", 'swim', '.'], ['I', 'can', '.']]
    """
    return tuple(sentences_in(text, mode))
