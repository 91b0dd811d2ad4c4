"""How numbers and terms are put into words, the same in every panel."""

import re
from html import escape

from workbench.model.tagging import Summary

POS_NAMES = {
    "NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb", "PROPN": "proper noun",
    "ADP": "adposition", "AUX": "auxiliary", "CCONJ": "coordinator",
    "DET": "determiner", "INTJ": "interjection", "NUM": "numeral", "PART": "particle",
    "PRON": "pronoun", "PUNCT": "punctuation", "SCONJ": "subordinator",
    "SYM": "symbol", "X": "unclassified",
}  # fmt: skip

RELATION_NAMES = {
    "acl": "clause modifying a noun", "acl:relcl": "relative clause", "advcl": "adverbial clause",
    "advmod": "adverb", "amod": "adjective", "appos": "apposition", "aux": "auxiliary",
    "aux:pass": "passive auxiliary", "case": "preposition or possessive", "cc": "coordinator",
    "ccomp": "complement clause", "compound": "part of a compound", "conj": "conjunct",
    "compound:prt": "particle of a phrasal verb", "cop": "copula", "csubj": "clausal subject",
    "dep": "unspecified", "det": "determiner", "discourse": "interjection or filler",
    "expl": "expletive", "fixed": "part of a fixed expression", "flat": "part of a name",
    "iobj": "indirect object", "mark": "subordinator", "nmod": "noun modifying a noun",
    "nmod:poss": "possessor", "nsubj": "subject", "nsubj:pass": "passive subject",
    "nummod": "numeral", "obj": "object", "obl": "oblique", "obl:agent": "agent of a passive",
    "parataxis": "clause set beside another", "punct": "punctuation", "root": "root",
    "vocative": "person addressed", "xcomp": "complement with no subject of its own",
    "advcl:relcl": "relative clause about a clause", "cc:preconj": "both, either or neither",
    "csubj:outer": "outer clausal subject", "csubj:pass": "passive clausal subject",
    "det:predet": "predeterminer", "dislocated": "fronted or postposed phrase",
    "goeswith": "part of a broken word", "list": "item of a list", "nmod:desc": "title of a name",
    "nmod:unmarked": "modifying noun with no preposition", "orphan": "left over by an ellipsis",
    "nsubj:outer": "subject of a clausal predicate", "obl:unmarked": "oblique with no preposition",
    "reparandum": "repaired words",
}  # fmt: skip

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def count(number: int, exact: bool = True) -> str:
    """A number of linkages, short enough for a table. An estimate carries a `~`."""
    mark = "" if exact or number == 0 else "~"
    if number < 1_000_000:
        return f"{mark}{number if exact else int(float(f'{number:.2g}')):,}"
    digits, _, power = f"{number:.1e}".partition("e+")
    return f"~{digits}×10{power.lstrip('0').translate(_SUPERSCRIPTS)}"


def linkages(summary: Summary) -> str:
    return count(int(summary.linkages), summary.exact)


def percent(p: float) -> str:
    """Nothing possible is called 0%.

    >>> percent(0.005), percent(0.006)
    ('<1%', '1%')
    """
    return "<1%" if round(100 * p) < 1 else f"{p:.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def spaced(lemma: str) -> str:
    return lemma.replace("_", " ")


def document_stem(name: str) -> str:
    """For a narrow column, where a file's extension would take the room of its name."""
    return re.sub(r"(?<=.)\.[a-z]{2,6}$", "", name)


def one_line(text: str) -> str:
    return " ".join(text.split())


def tooltip(text: str) -> str:
    """A tooltip that shows `text` as it is. Qt would take a user's `<b>` for markup."""
    return f"<p>{escape(text).replace(chr(10), '<br>')}</p>"


def menu_text(text: str) -> str:
    """`text` for a menu or button, where `&` would mark a key."""
    return text.replace("&", "&&")


def group_name(label: str) -> str:
    """A sense map's labels may be long ids, which differ at their ends."""
    return spaced(label) if len(label) <= 24 else f"…{label[-14:]}"
