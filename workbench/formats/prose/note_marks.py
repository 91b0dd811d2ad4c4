"""Raised type: footnote marks are left out, and powers and the `th` of `5th` are kept."""

import regex

RAISE, LOWER = "\ufdd0", "\ufdd1"
"""A reader puts these around raised text. They are noncharacters, so no text has them."""

_RAISED = regex.compile(f"{RAISE}([^{RAISE}{LOWER}]*){LOWER}")
_MARK = regex.compile(r"(?:[\d*∗†‡§¶‖⋆]|[,;–-](?=.)|\s)+|\[.*\]|\(\w{1,3}\)")
_LETTER_MARK = regex.compile(r"[a-z](?:,[a-z])*|[ivx]+")
_BASE = regex.compile(
    r"(?r)(?:(?<![\d.])\d{1,3}|\d\.\d+|(?<![\p{L}'’])(?:\p{L}|[kcmdnµμ]m|ft|yd|mi|mc|sin|cos|log)"
    r"|[\d\s(][\p{L}\d]\))"
)
"""What a power may stand on: a short number, a variable, a unit or a bracketed sum."""
_ELEMENT = regex.compile(r"[B-HJ-Z]\b")
_STOPS = tuple(".,;:!?”’\"'")
_SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def without_note_marks(text: str) -> str:
    """The text with no `RAISE` and `LOWER` in it.

    >>> without_note_marks("It fell.<4> In 2 km<2> of the 5<th> valley<a>.".translate(
    ...     {ord("<"): RAISE, ord(">"): LOWER}))
    'It fell. In 2 km² of the 5th valley.'
    """

    def lowered(found: regex.Match[str]) -> str:
        raised, before = found[1].strip(), text[max(found.start() - 12, 0) : found.start()]
        after = text[found.end() : found.end() + 2]
        is_number = raised.lstrip("+-−").isdecimal()
        is_isotope = not before[-1:].strip() and _ELEMENT.match(after)
        if is_number and (_BASE.match(before) or is_isotope):
            return found[1].translate(_SUPERSCRIPTS)
        # The letters of `Mr` and `ye` are raised in old books, but not after a whole word.
        follows_word = before.endswith(_STOPS) or (len(before) > 3 and before[-4:].isalpha())
        if _MARK.fullmatch(raised) or (follows_word and _LETTER_MARK.fullmatch(raised)):
            apart = before[-1:].strip() and (after[:1].isalnum() or found[1] != raised)
            return " " * bool(apart and not after[:1].isspace())
        return found[1]

    if RAISE not in text:
        return text
    text = text.replace(LOWER + RAISE, "")
    return _RAISED.sub(lowered, text).replace(RAISE, "").replace(LOWER, "")
