"""Predicate-argument structure: each verb's subject, object and recipient, overt or implicit."""

from collections.abc import Iterator, Sequence

from workbench.analysis.contexts.frames import most_objects
from workbench.analysis.contexts.syntax import NOUNS, VERBS, SyntaxIndex, Tie
from workbench.analysis.english import word_lists
from workbench.lexicon.wordnet import WordNet

_SUBJECT_CONTROL = word_lists("contexts")["verbs"]["subject_control"]


class PredicateArguments:
    """Each predicate's arguments. It works from the root down, so that control is resolved."""

    def __init__(self, wordnet: WordNet, syntax: SyntaxIndex, gaps: dict[int, int]) -> None:
        self._wordnet = wordnet
        self._syntax = syntax
        self._gaps = gaps
        self._linked_passives = {
            syntax.content(link.right) for link in syntax.links if link.label[:2] in ("Pv", "Mv")
        }
        self._subjects: dict[int, list[int]] = {}
        """By predicate, as the grammar has them: that of a passive is not the doer."""
        self._objects: dict[int, list[int]] = {}
        """By verb: a word for each object, with the recipient first."""
        self.passives: set[int] = set()
        self.copulas: dict[int, int] = {}
        """By predicate. Conjuncts share one."""
        self.ties: list[Tie] = []
        for token in syntax.downwards:
            if syntax.tags[token] in VERBS:
                if token == syntax.content(token):
                    self._read_verb(token)
            elif self._is_predicate(token):
                self._read_predicate(token)

    def fillers(self, place: int) -> list[int]:
        """The nouns that a gap stands for. In `Tom is easy to please _` it is the subject."""
        filler = self._gaps[place]
        if self._syntax.tags[filler] == "ADJ" and not self._syntax.of(filler, "det"):
            return self._subjects.get(filler, [filler])
        return [filler]

    def _is_predicate(self, token: int) -> bool:
        syntax = self._syntax
        relation = syntax.relations[token]
        joined = relation == "conj" and syntax.heads[token] in self._subjects
        return syntax.is_clause(token) or relation == "xcomp" or joined

    def _tie(self, kind: str, head: int, others: Sequence[int]) -> None:
        self.ties += [Tie(kind, head, other) for other in others]

    def _read_verb(self, verb: int) -> None:
        syntax = self._syntax
        passive = self._is_passive(verb)
        subjects, gap_is_subject = self._find_subjects(verb)
        objects = self._find_objects(verb, passive, gap_is_subject)
        self._subjects[verb] = subjects
        self._objects[verb] = objects[0] if objects else []
        if passive:
            self.passives.add(verb)
            objects.insert(0, subjects)
        else:
            self._tie("subject", verb, subjects)
        if len(objects) > 1:
            self._tie("recipient", verb, objects.pop(0))
        for nouns in objects:
            self._tie("object", verb, nouns)
        for copula in syntax.of(verb, "cop"):
            self._tie("subject", copula, self._said_subjects(verb, outer=True))

    def _read_predicate(self, predicate: int) -> None:
        """An adjective, noun or phrase that is said of a subject, with a copula or without."""
        syntax = self._syntax
        subjects = self._subjects[predicate] = self._find_subjects(predicate)[0]
        tag = syntax.tags[predicate]
        if tag == "ADJ" and "case" not in syntax.dependents[predicate]:
            self.ties += [Tie("adjective", subject, predicate) for subject in subjects]
        if copula := syntax.verb(predicate):
            self._tie("subject", copula, subjects)
        elif syntax.relations[predicate] == "conj" and not syntax.is_clause(predicate):
            copula = self.copulas.get(syntax.heads[predicate], 0)
        if not copula:
            return
        self.copulas[predicate] = copula
        nouns = [syntax.antecedents.get(predicate, predicate)]
        if syntax.tags[predicate] == "ADP" and predicate in self._gaps:
            self.ties += [
                Tie("verb", copula, n, syntax.forms[predicate]) for n in self.fillers(predicate)
            ]
        elif preposition := syntax.preposition(predicate):
            self.ties += [Tie("verb", copula, noun, preposition) for noun in nouns]
        elif tag in NOUNS:
            self._tie("object", copula, nouns)
        elif tag == "ADV":
            self._tie("adverb", copula, nouns)

    def _is_passive(self, verb: int) -> bool:
        syntax = self._syntax
        form, dependents = syntax.forms[verb], syntax.dependents[verb]
        if form.endswith(("ing", "in'")) or syntax.tags[verb] == "AUX":
            return False
        if verb in self._linked_passives:
            return True
        if any(
            syntax.subtypes[token].endswith((":pass", ":agent"))
            for relation in ("aux", "nsubj", "csubj", "obl")
            for token in dependents.get(relation, ())
        ):
            return True
        if auxiliaries := dependents.get("aux") or dependents.get("cop"):
            after_be = syntax.lemmas[auxiliaries[-1]] == "be" and not self._is_infinitive(verb)
            return after_be and not self._said_subjects(verb, outer=True)
        if "nsubj" in dependents or self._is_infinitive(verb):
            return False
        # What is left is a participle on its own, or a finite verb that shares its subject.
        past = form != syntax.lemmas[verb] and not form.endswith("s")
        if syntax.relations[verb] == "conj":
            first = syntax.heads[verb]
            return first in self.passives and "obj" not in dependents and not form.endswith("s")
        return syntax.subtypes[verb] == "acl" or (
            past and syntax.subtypes[verb] in ("xcomp", "advcl")
        )

    def _is_infinitive(self, predicate: int) -> bool:
        return any(self._syntax.forms[mark] == "to" for mark in self._syntax.of(predicate, "mark"))

    def _said_subjects(self, predicate: int, outer: bool = False) -> list[int]:
        """In `the plan is to leave`, `plan` is the outer subject: that of `is`."""
        syntax = self._syntax
        gerunds = [
            clause
            for clause in syntax.of(predicate, "csubj")
            if syntax.forms[clause].endswith("ing") and not syntax.is_clause(clause)
        ]
        return [
            noun
            for subject in (*syntax.of(predicate, "nsubj"), *gerunds)
            if syntax.subtypes[subject].endswith(":outer") == outer
            for noun in syntax.referents(subject)
        ]

    def _find_subjects(self, predicate: int) -> tuple[list[int], bool]:
        """A predicate's subjects, and whether they are the filler of its gap."""
        syntax = self._syntax
        dependents = syntax.dependents[predicate]
        if said := self._said_subjects(predicate):
            return said, False
        if "csubj" in dependents or "expl" in dependents:
            return [], False
        head, relation = syntax.heads[predicate], syntax.relations[predicate]
        infinitive = self._is_infinitive(predicate)
        if predicate in self._gaps and relation in ("acl", "ccomp") and not infinitive:
            return self.fillers(predicate), True
        if syntax.subtypes[predicate] == "acl":
            # `the idea of leaving` and `the decision to leave` do not say who leaves.
            return ([] if "mark" in dependents else syntax.referents(head)[:1]), False
        if relation == "xcomp" and syntax.lemmas[head] not in _SUBJECT_CONTROL:
            controllers = self._objects.get(head) if head not in self.passives else None
            if controllers:
                return controllers, False
        if relation in ("xcomp", "conj", "advcl") and self._gaps.get(predicate) != head:
            return self._subjects.get(head, []), False
        return [], False

    def _find_objects(self, verb: int, passive: bool, gap_is_subject: bool) -> list[list[int]]:
        """The nouns of each of a verb's objects, with the recipient's first."""
        syntax = self._syntax
        said = [*syntax.of(verb, "iobj"), *sorted(syntax.of(verb, "obj"), key=lambda o: o < verb)]
        if not said and not passive:
            said = [*self._complement_nouns(verb), *self._shared_objects(verb)]
        objects = [syntax.referents(token) for token in said]
        if verb in self._gaps and not gap_is_subject:
            objects.append(self.fillers(verb))
        return objects

    def _complement_nouns(self, verb: int) -> Iterator[int]:
        """`became a doctor` has an object for the link grammar, though not in the tree."""
        syntax = self._syntax
        for token in syntax.of(verb, "xcomp"):
            if syntax.tags[token] in NOUNS and not (syntax.verb(token) or syntax.of(token, "case")):
                yield token

    def _shared_objects(self, verb: int) -> Iterator[int]:
        """`washed and dried the plates`, `the plates that she washed and dried`."""
        syntax = self._syntax
        first = syntax.heads[verb]
        if syntax.relations[verb] != "conj" or not most_objects(self._wordnet, syntax.lemmas[verb]):
            return
        for token in (*syntax.of(first, "iobj"), *syntax.of(first, "obj")):
            if not syntax.is_clause(verb) and not first < token < verb:
                yield token
        if first in self._gaps and "nsubj" in syntax.dependents[first]:
            yield self._gaps[first]
