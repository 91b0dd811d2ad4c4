"""The rules for where sentences end, and for which full stops belong to abbreviations."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

import regex

from workbench.analysis.english import word_lists
from workbench.analysis.tokens import EMOTICON, RAISED
from workbench.model.text import Token, plain_form

_LISTS = word_lists("segmentation")["sentences"]
_STOP = regex.compile(r"\.+|[!?]+|--+")
_INITIALS = regex.compile(r"\p{Lu}|(?:\p{L}\.)+\p{L}")
_ITEM_NUMBER = regex.compile(r"\d{1,3}(?:\.\d+)*|[IVX]+|[ivx]+|[a-z]")
_LABEL = regex.compile(r"[IVXLC]+|\p{Lu}|\p{Lu}{1,3}[.-]?\d.*")
_VERSE = regex.compile(r"\d{1,3}:\d{1,3}|[ivxlc]{2,}")
_LONGEST_ABBREVIATION = 6
_TRAILER = regex.compile(rf"[”’»)\]]|{EMOTICON}|[\p{{Extended_Pictographic}}\p{{RI}}].*")
_NOTE_MARK = regex.compile(rf"(?:\[[^\[\]]{{1,40}}\]|{RAISED}+(?:[,–-]{RAISED}+)*)+")
_NOTE_NUMBER = regex.compile(
    r"(?:\d{1,3}(?:[,–-]\d{1,3})*|\(\d{1,3}\)|\{\d{1,3}\})(?= \W*[\p{Lu}\d])"
)
"""A footnote's number that has lost its raised type. Only a new sentence shows it to be one."""
_QUOTES = ("'", '"', "''")
_OPENING = (*_QUOTES, "``", "`", "(", "[", "_", "*")


def _listed(word: str, name: str) -> bool:
    if word in _LISTS[name] or word.lower() in _LISTS[name]:
        return True
    return word.isupper() and len(word) > 2 and word.title() in _LISTS[name] and name != "doubtful"


def _is_code(word: str) -> bool:
    """Such as `B12` or `XII`, which no sentence starts with."""
    return len(word) > 1 and bool(_LABEL.fullmatch(word))


class SentenceSplitter:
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
