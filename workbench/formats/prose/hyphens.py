"""Words that were broken at line ends, made whole."""

import regex

from workbench.lexicon.wordnet import load_wordnet

_BROKEN = regex.compile(
    r"(?<![\p{L}-])((?:\p{L}++-(?!\n))*+)(\p{L}++)([\xad‐-])\n(\p{L}++)(?=((?:-\p{L}+)*))"
)
_CLOSED_COMPOUNDS = ("any", "every", "in", "no", "some", "there", "through", "to", "up", "where")
"""They start one-word compounds that WordNet lacks: `something`, `therein`."""
_LINKING_WORDS = ("and", "for", "from", "of", "the", "to", "with")
"""They stand inside compounds such as `door-to-door`, and WordNet lacks them."""


def words_in(text: str) -> set[str]:
    """Those that it has unbroken, in lower case."""
    return set(regex.findall(r"[\p{L}-]+", _BROKEN.sub(" ", text).lower()))


def is_word(word: str, own: set[str]) -> bool:
    return word in own or word in _LINKING_WORDS or bool(load_wordnet().look_up(word))


def _keeps_hyphen(before: str, left: str, right: str, after: str, own: set[str]) -> bool:
    hyphenated = f"{before}{left}-{right}{after}"
    if hyphenated in own or f"{before}{left}{right}{after}" in own:
        return hyphenated in own and f"{before}{left}{right}{after}" not in own
    if (before or after) and is_word(hyphenated, own):
        return True
    if is_word(left + right, own):
        return False
    halves = is_word(left, own) and is_word(right, own)
    if before or after:
        return halves
    long = left not in _CLOSED_COMPOUNDS and min(len(left), len(right)) > 2
    return (halves and long and right not in _LINKING_WORDS) or is_word(hyphenated, own)


def dehyphenated(text: str) -> str:
    """`well-known` keeps its hyphen. The text's own spelling elsewhere counts before WordNet's."""
    if not _BROKEN.search(text):
        return text
    own = words_in(text)

    def join(found: regex.Match[str]) -> str:
        before, left, hyphen, right, after = found.groups()
        named = right[0].isupper() and not (left + right).isupper()
        parts = before.lower(), left.lower(), right.lower(), after.lower()
        kept = hyphen != "\xad" and (
            (named and not is_word((left + right).lower(), own)) or _keeps_hyphen(*parts, own)
        )
        return before + left + "-" * kept + right

    return _BROKEN.sub(join, text)
