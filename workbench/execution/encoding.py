"""The one encoding of analyses, in which they travel between processes and lie in a store.

It is lossless, and follows the dataclasses by itself. It need not stay the same between versions,
as the code is part of the fingerprint. The syntax is in columns. The targets are rows in a
section of their own, so that a concordance can read one without the rest of its sentence.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import msgspec

from workbench.execution.columnar import codec_for
from workbench.model.analysis import Analysis, Relation, Target

Analyses = list[list[Analysis]]
"""A job's results: for each sentence, one for each linkage asked for."""

DAMAGE = (zlib.error, msgspec.DecodeError)
"""What decoding raises for bytes that fail their checksum."""

_COMMON_STRINGS = """
    xcomp ccomp advcl acl:relcl appos flat fixed iobj expl csubj parataxis nummod nmod:poss
    nsubj:pass aux:pass compound:prt cop aux mark conj cc compound advmod amod obl nmod obj nsubj
    case det punct root guess linkage model X SYM INTJ NUM SCONJ CCONJ PART AUX ADV ADJ PROPN PRON
    DET ADP VERB PUNCT NOUN Wd Wi WV Ss*s Ss*b Ss Sp Sp*i Os Op Ou Js Jp Ju Ds**c Ds**x Dmc Dmu DG
    MVp MVa MVi Mp Mv Pa Pv Pg*b PPf I*t TO AN CV Xp Xc Xx SJlp SJrp <UNKNOWN-WORD>.n is.v was.v-d
    have.v be.v that.j-c and.j-n to.r in.r for.p with of the a
""".split()  # noqa: SIM905
_COMMON_PHRASES = (
    b"(SBAR (SCONJ that) (S (VP (PART to) (ADJP (ADJ (ADVP (ADV (CCONJ and) (NUM (PUNCT ,) (NP "
    b"(PROPN (S (NP (PRON I)) (VP (AUX (VP (VERB (PP (ADP of) (NP (DET the) (NOUN ))) (PUNCT .))"
)
_SYNTAX_DICTIONARY = _COMMON_PHRASES + b"".join(map(msgspec.msgpack.encode, _COMMON_STRINGS))
_TARGET_DICTIONARY = msgspec.msgpack.encode(
    [
        [f"%{kind}:00::" for kind in ("5:00", "4:02", "3:00", "2:42", "2:32", "2:30", "1:04")],
        ["ADV", "ADJ", "VERB", Target((1,), "", "NOUN", (), (Relation("", 1, ""),))],
    ]
)

_ANALYSES = codec_for(list[Analysis])
_SECTIONS = msgspec.msgpack.Decoder(tuple[bytes, bytes])
_ROWS = msgspec.msgpack.Decoder(list[tuple[int, msgspec.Raw]])
_TARGET = msgspec.msgpack.Decoder(Target)


def _deflate(value: object, dictionary: bytes) -> bytes:
    compressor = zlib.compressobj(zdict=dictionary)
    return compressor.compress(msgspec.msgpack.encode(value)) + compressor.flush()


def _inflate(section: bytes, dictionary: bytes) -> bytes:
    decompressor = zlib.decompressobj(zdict=dictionary)
    data = decompressor.decompress(section)
    if not decompressor.eof:
        raise zlib.error("the section is cut short")
    return data


def encode(analyses: Sequence[Sequence[Analysis]]) -> bytes:
    every = [analysis for some in analyses for analysis in some]
    bare = [[replace(a, targets=a.targets and ()) for a in some] for some in analyses]
    syntax = [len(a.targets or ()) for a in every], _ANALYSES.to_columns(bare)
    rows = [(target.tokens[0], target) for a in every for target in a.targets or ()]
    sections = _deflate(syntax, _SYNTAX_DICTIONARY), _deflate(rows, _TARGET_DICTIONARY)
    return msgspec.msgpack.encode(sections)


def decode(data: bytes) -> Analyses:
    syntax = _inflate(_SECTIONS.decode(data)[0], _SYNTAX_DICTIONARY)
    counts, columns = msgspec.msgpack.decode(syntax)
    lengths, targets = iter(counts), iter(decode_targets(data))

    def whole(bare: Analysis) -> Analysis:
        return replace(bare, targets=tuple(islice(targets, n))) if (n := next(lengths)) else bare

    return [list(map(whole, some)) for some in _ANALYSES.from_columns(columns)]


def decode_targets(data: bytes, token: int | None = None) -> list[Target]:
    """The targets alone, or only those that start at a token."""
    rows = _ROWS.decode(_inflate(_SECTIONS.decode(data)[1], _TARGET_DICTIONARY))
    return [_TARGET.decode(row) for first, row in rows if token is None or first == token]
