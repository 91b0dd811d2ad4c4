"""Converts a wordnet in WN-LMF to WordNet's database files (wndb(5)), for the one compiler."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from workbench.lexicon.alignment import align
from workbench.lexicon.names import FRAMES, LEXICOGRAPHER_FILES, POS_OF_KEY_DIGIT, spelling
from workbench.lexicon.wordnet import WordNet
from workbench.model.tags import POS_OF_LETTER, WORDNET_POS, canonical_key

_SYMBOLS = {
    "hypernym": "@", "instance_hypernym": "@i", "instance_hyponym": "~i", "antonym": "!",
    "similar": "&", "holo_member": "#m", "holo_substance": "#s", "holo_part": "#p",
    "mero_member": "%m", "mero_substance": "%s", "mero_part": "%p", "attribute": "=",
    "entails": "*", "causes": ">", "also": "^", "derivation": "+", "pertainym": "\\",
    "participle": "<", "domain_topic": ";c", "has_domain_topic": "-c", "domain_region": ";r",
    "has_domain_region": "-r", "exemplifies": ";u", "is_exemplified_by": "-u",
}  # fmt: skip
"""The relations that WordNet 3.0 has too. Hyponyms are rebuilt from hypernyms."""
_POS = POS_OF_LETTER | {"s": "ADJ"}
_DEFAULT_FILES = {"NOUN": "noun.Tops", "VERB": "verb.stative", "ADJ": "adj.all", "ADV": "adv.all"}
_FRAME_NUMBERS = {text: number for number, text in FRAMES.items()}
_KEY_TAIL = re.compile(r"[1-5]:([0-3]\d|4[0-4]):\d\d:\S*:\d*")
MINTED = ":-"
"""Marks the key that stands, inside the index alone, for a sense that has none."""

Element = dict[str, Any]
"""As `wn.lmf.load` gives it."""


@dataclass(slots=True, eq=False)
class LmfSense:
    """A sense of the file, on its way into the index."""

    element: Element
    entry: Element
    word: str
    synset: "_Synset"
    key: str = ""
    same: int = -1
    """Its ordinal in WordNet 3.0."""


@dataclass(slots=True, eq=False)
class _Synset:
    element: Element
    offset: int
    pos: str
    senses: list[LmfSense] = field(default_factory=list)
    pointers: list[tuple[str, "_Synset"]] = field(default_factory=list)

    @property
    def definition(self) -> str:
        texts = (each["text"] for each in self.element.get("definitions", ())[:1])
        return " ".join("".join(texts).replace('"', "'").split())


def _key_of(sense: LmfSense, lemma: str) -> str:
    """A key is in `dc:identifier`, or is escaped in the id. Any other sense gets a stand-in."""
    from wn.compat.sensekey import unescape

    pos = sense.synset.pos
    for written in (sense.element.get("meta") or {}).get("identifier", ""), sense.element["id"]:
        tail = (written if "%" in written else unescape(written)).rpartition("%")[2]
        if _KEY_TAIL.fullmatch(tail) and POS_OF_KEY_DIGIT[tail[0]] == pos:
            return canonical_key(f"{lemma}%{tail}")
    return ""


def _minted(sense: LmfSense, lemma: str) -> str:
    synset = sense.synset
    file = synset.element.get("lexfile")
    number = LEXICOGRAPHER_FILES.index(
        file if file in LEXICOGRAPHER_FILES else _DEFAULT_FILES[synset.pos]
    )
    return f"{lemma}%{list(WORDNET_POS).index(synset.pos) + 1}:{number:02}{MINTED}{synset.offset}::"


def _break_cycles(synsets: list[_Synset]) -> None:
    """Princeton's own verbs have a cycle of hypernyms, and similarity needs a hierarchy."""
    while True:
        graph = {s: [t for symbol, t in s.pointers if symbol[0] == "@"] for s in synsets}
        try:
            return TopologicalSorter(graph).prepare()
        except CycleError as error:
            parent, child = error.args[1][:2]
            child.pointers = [p for p in child.pointers if p[1] is not parent or p[0][0] != "@"]


class Conversion:
    """One lexicon's senses and synsets, each sense aligned with WordNet 3.0."""

    def __init__(self, lexicon: Element, wordnet30: WordNet) -> None:
        self._lexicon, self._wordnet30 = lexicon, wordnet30
        elements = {element["id"]: element for element in lexicon.get("synsets", ())}
        self.synsets: dict[str, _Synset] = {}
        self.entries: dict[tuple[str, str], list[LmfSense]] = defaultdict(list)
        self._by_id: dict[str, LmfSense] = {}
        for entry in lexicon.get("entries", ()):
            if pos := _POS.get(entry["lemma"]["partOfSpeech"]):
                self._add(entry, pos, elements)
        for (lemma, pos), senses in self.entries.items():
            self._align(lemma, pos, senses)
        for synset in self.synsets.values():
            self._link(synset)
        _break_cycles(list(self.synsets.values()))

    def _add(self, entry: Element, pos: str, elements: dict[str, Element]) -> None:
        word = "_".join(re.sub("[|%]", " ", entry["lemma"]["writtenForm"]).split())
        lemma = word.lower()
        for element in entry.get("senses", ()) if word else ():
            if (id_ := element["synset"]) not in self.synsets:
                self.synsets[id_] = _Synset(elements[id_], len(self.synsets), pos)
            synset, held = self.synsets[id_], self.entries[lemma, self.synsets[id_].pos]
            # Words that differ only in case share a sense.
            if (sense := next((s for s in held if s.synset is synset), None)) is None:
                sense = LmfSense(element, entry, word, synset)
                key = _key_of(sense, lemma)
                sense.key = (
                    key if key and all(s.key != key for s in held) else _minted(sense, lemma)
                )
                held.append(sense)
                synset.senses.append(sense)
            self._by_id[element["id"]] = sense

    def _align(self, lemma: str, pos: str, senses: list[LmfSense]) -> None:
        known = self._wordnet30
        ordinals = known.ordinals(lemma, pos)
        olds = [
            (known.sense_keys[o], known.synset(known.sense_synsets[o]).definition) for o in ordinals
        ]
        places = align([(s.key, s.synset.definition) for s in senses], olds)
        for at, place in places.items():
            senses[at].same = ordinals[place]
        if any(sense.entry is not senses[0].entry for sense in senses):
            # The file ranks senses only within one spelling or homograph.
            ranks = {senses[at]: place for at, place in places.items()}
            senses.sort(key=lambda sense: ranks.get(sense, len(olds)))

    def _link(self, synset: _Synset) -> None:
        members = {id_: at for at, id_ in enumerate(synset.element.get("members", ()))}
        synset.senses.sort(
            key=lambda s: members.get(s.element["id"], members.get(s.entry["id"], 0))
        )
        for relation in synset.element.get("relations", ()):
            if (other := self.synsets.get(relation["target"])) is None:
                continue
            if relation["relType"] == "hyponym":
                other.pointers.append(("@", synset))
            elif symbol := _SYMBOLS.get(relation["relType"]):
                synset.pointers.append(
                    ("$" if (symbol, synset.pos) == ("&", "VERB") else symbol, other)
                )

    def _pointers(self, synset: _Synset) -> Iterator[str]:
        for symbol, other in synset.pointers:
            yield f"{symbol} {other.offset} {WORDNET_POS[other.pos]} 0000"
        for at, sense in enumerate(synset.senses, 1):
            for relation in sense.element.get("relations", ()):
                with suppress(KeyError):
                    symbol, target = _SYMBOLS[relation["relType"]], self._by_id[relation["target"]]
                    other = target.synset
                    ends = f"{at:02x}{other.senses.index(target) + 1:02x}"
                    yield f"{symbol} {other.offset} {WORDNET_POS[other.pos]} {ends}"

    def _data_line(self, synset: _Synset, frame_numbers: dict[str, int]) -> str:
        pointers = list(self._pointers(synset))
        frames = [
            f"+ {frame_numbers[id_]} {at:02x}"
            for at, sense in enumerate(synset.senses, 1)
            for id_ in sense.element.get("subcat", ())
            if frame_numbers.get(id_)
        ]
        examples = [*synset.element.get("examples", ())]
        examples += [each for s in synset.senses for each in s.element.get("examples", ())]
        quoted = (" ".join(each["text"].strip('"').replace('"', "'").split()) for each in examples)
        gloss = "; ".join([synset.definition, *(f'"{text}"' for text in quoted)])
        words = " ".join(f"{sense.word} 0" for sense in synset.senses)
        rest = " ".join([str(len(pointers)), *pointers, str(len(frames)), *frames])
        return f"{synset.offset} 00 x {len(synset.senses):02x} {words} {rest} | {gloss}"

    def _count(self, sense: LmfSense) -> int:
        """Open English WordNet has no tag counts, which lemmas and baselines rely on."""
        own = sum(count["value"] for count in sense.element.get("counts", ()))
        return own or (int(self._wordnet30.sense_counts[sense.same]) if sense.same >= 0 else 0)

    def write(self, folder: Path, exceptions: Path) -> None:
        """`exceptions` is WordNet 3.0's folder, whose irregular forms join the file's own."""
        frames = {
            frame.get("id", ""): _FRAME_NUMBERS.get(frame["subcategorizationFrame"], 0)
            for frame in self._lexicon.get("frames", ())
        }
        files: dict[str, list[str]] = defaultdict(list)
        for synset in self.synsets.values():
            files[f"data.{synset.pos.lower()}"].append(self._data_line(synset, frames))
        for (lemma, pos), senses in self.entries.items():
            for number, s in enumerate(senses, 1):
                files["index.sense"].append(f"{s.key} {s.synset.offset} {number} {self._count(s)}")
            forms = {spelling(f["writtenForm"]) for s in senses for f in s.entry.get("forms", ())}
            new = (f for f in sorted(forms) if f and not self._wordnet30.exceptions(f, pos))
            files[f"{pos.lower()}.exc"] += [f"{form} {lemma}" for form in new]
        for pos in map(str.lower, WORDNET_POS):
            files[f"{pos}.exc"] += (exceptions / f"{pos}.exc").read_text("utf-8").splitlines()
            files.setdefault(f"data.{pos}", [])
        for name, lines in files.items():
            (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
