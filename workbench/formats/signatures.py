"""Telling a file's format by how it opens, and naming the formats that we know but do not read."""

import re

from workbench.formats.files import decode_lines, with_line_feeds

OPENING = 4096
"""The bytes that tell."""
OUR_PDF = "Sense Workbench"
"""The Creator of the PDF files that we write."""

_DIAGRAMS, _RESULTS = ".diagrams", ".results"
_UNREAD = {
    "subtitles": ".sbv .sub .ttml .dfxp .lrc",
    "transcription markup": ".trs .exb .flextext .flk .fln",
    "corpus markup": ".ann .tcf .sst .rs3 .rs4 .amr .m2 .naf .folia",
    "Toolbox records": ".sfm .tbt",
    "the markup of the International Corpus of English": ".ice",
    "WebAnno TSV": ".webanno",
    "UIMA XMI": ".xmi",
    "sense keys": ".key .keys .sensemap",
    "LaTeX or TikZ": ".tex .tikz .bib",
    "an SVG drawing": ".svg",
    "a PNG picture": ".png",
    "our diagrams as text": _DIAGRAMS,
    "our concordance, counts or word sketch as text": _RESULTS,
    "a tar, 7z or other archive": ".tar .tgz .7z .rar .bz2 .xz .zst",
    "slides": ".ppt .pptx .odp",
    "an e-book in another format than EPUB": ".mobi .azw .azw3 .fb2 .djvu",
    "document markup": ".rst .org .adoc .sgm .sgml .eml .mbox .mht .mhtml .ps .eps .fodt",
    "code or data": ".yaml .yml .toml .ini .cfg .dtd .xsd .xsl .css .js .py .r .sh .pl .sql "
    ".bat .c .h .cpp .java .praat .ipynb .parquet .sqlite .rds .sav",
}
UNREAD = {suffix: kind for kind, suffixes in _UNREAD.items() for suffix in suffixes.split()}
UNREAD_XML = {
    "svg": UNREAD[".svg"], "XMI": UNREAD[".xmi"], "typeSystemDescription": "a UIMA type system",
    "tt": "TTML subtitles", "Trans": "a Transcriber transcript", "CHAT": "TalkBank XML",
    "basic-transcription": "an EXMARaLDA transcript", "FoLiA": "FoLiA", "D-Spin": "TCF",
    "LexicalResource": "a wordnet in WN-LMF", "wordnet": "WordNet's gloss corpus",
    "mediawiki": "a MediaWiki dump", "rss": "a news feed", "feed": "a news feed",
    "article": "JATS or DocBook", "alto": "ALTO", "FictionBook": "FictionBook", "tmx": "TMX",
}  # fmt: skip
"""By the root element."""

_VERTICAL = r"(<.*>\s++)++[^\s<]+\t\S"
_SIGNATURES = {
    ".vtt": r"WEBVTT",
    ".srt": r"(\d+\s*\n\s*)?\d+:\d\d(:\d\d)?[,.]\d+ *--> *\d",
    ".sbv": r"\d+:\d\d:\d\d\.\d+,\d+:\d\d:|\[[\d:.]+ --> [\d:.]+\]|\{\d+\}\{\d+\}",
    ".sfm": r"\\_sh v|(\\[a-z]{2,4} .*\n+){4}",
    ".amr": r"(#.*\n\s*+)*?# ::(snt|tok) .*\n(#.*\n)*+\(\w+ / ",
    ".ice": r"(<[^<>]*>\s*+){0,9}<ICE-[A-Z]",
    ".ass": r"\[Script Info\]",
    ".cha": r"@(UTF8|Begin\b|(Languages|Participants):\t)|(\*[A-Z]{3}\w*:\t.*\n([%\t].*\n)*+){2}",
    ".textgrid": r'File type = "ooTextFile',
    ".webanno": r"#FORMAT=WebAnno",
    ".conll": r"# ?global\.columns|-DOCSTART-|#begin document"
    r"|(#.*\n\s*+)*+(1-\d.*\n)?1\t\S+(\t[^\t\n]+){6,}+\n(\n|[12]\b|\Z)"
    r"|(#.*\n\s*+)*+1( +\S+){5} +\d+( +\S+){3}\n2( +\S+){5} +\d+ ",
    ".mrg": r"(\*x\*.*\s++)*+\(\s*\(?([A-Z][-A-Z=\d]*\s+\([A-Z]|X \)|[0-4] \([0-4] )",
    ".rtf": r"\{\\rtf",
    ".pdf": r"%PDF-",
    ".html": r"(?i:<!DOCTYPE html|<html\b)",
    ".vrt": _VERTICAL + r"|(<.*>\n)*?<s\b.*>\n([^\s<]+\n){3}",
    ".xml": r"<(\?xml|!DOCTYPE|TEI|contextfile|bncDoc|ANNOTATION_DOCUMENT|corpus\b)",
    ".json": r'\[?\s*\{\s*"[^"\n]*"\s*:',
    ".key": r"(\S+ ){1,2}\S+%[1-5]:\d\d:",
    _DIAGRAMS: r"Linkage \d+ of ~?[\d,]+.*\n[^\n]*[+|W]",
    _RESULTS: r".*  \[.+\]  .*  \(.+, \d+\)\n|.*  Per million  |.+ \(\w+\): [\d,]+ uses?\n\n",
    ".tex": r"(%.*\s++)*+\\(documentclass|begin\{)",
    ".sgml": r"<([?!]|(body|doc|text|svg)\b)|(<[A-Za-z].*>\s++){2}",
    ".ps": r"%!PS",
    ".sh": r"#!/",
}
LOOSE = (".tex", ".sgml", ".ps", ".sh")
"""A file named `.txt` that opens so is still read as it is."""
_TAG = r"[A-Z][A-Z\d$+|-]{1,9}"
_TAGGED_WORD = re.compile(rf"\S+[/_|]({_TAG}|[^\w\s]{{1,2}})([/_|][^\s/_|]+)?")
_BROWN_WORD = re.compile(r"\S+/([a-z][a-z$*+-]{1,11}|[^\w\s]{1,2})")
_CHUNK_LINE = re.compile(r"\S+([\t ]\S+){0,3}[\t ](O|[BIES]-[\w-]+)")
_TOKEN_LINE = re.compile(rf"[^\t ]+(\t[^\t ]+)?\t({_TAG}|[^\w\s]{{1,2}})(\t\S+)*")


def _mostly(pattern: re.Pattern[str], items: list[str]) -> bool:
    return len(items) > 2 and sum(1 for item in items if pattern.fullmatch(item)) > 0.8 * len(items)


def is_vertical(data: bytes) -> bool:
    """Whether XML has tokens in columns, one to a line, as the Corpus Workbench takes them."""
    opening = data[:OPENING].decode("latin-1").removeprefix("\xef\xbb\xbf")
    opening = with_line_feeds(opening).lstrip()
    return bool(re.match(_VERTICAL + r".*\n[^\s<]+\t\S", opening)) and "<TEI" not in opening


def suffix_by_content(data: bytes, name: str) -> str:
    """The usual extension of the format that `data` opens as, or "" for plain text."""
    if data.startswith(b"%PDF-"):
        return ".pdf"
    start = data[:OPENING]
    if len(start) == OPENING and b"\0" not in start:
        start = start.rstrip(bytes(range(0x80, 0x100)))  # Half a character would not be UTF-8.
    opening = decode_lines(start, name).lstrip()
    for suffix, signature in _SIGNATURES.items():
        if re.match(signature, opening):
            return suffix
    words = [word for word in opening.split() if word.strip("[]=") and len(word) < 100]
    is_brown = _mostly(_BROWN_WORD, words) and re.search(r"\s\S+/(nn|at|vb)\b", opening)
    if is_brown or (_mostly(_TAGGED_WORD, words) and re.search(r"[/_|][NV]", opening)):
        return ".pos"
    lines = [line.rstrip() for line in opening.split("\n") if line.strip()]
    if _mostly(_CHUNK_LINE, lines) and re.search(r"[\t ][BI]-[A-Za-z]", opening):
        return ".conll"
    has_noun = re.search(r"\t(NN|NP|NOUN|PROPN|SUBST)", opening)
    return ".vrt" if has_noun and _mostly(_TOKEN_LINE, lines) else ""
