import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.model.errors import WorkbenchError
from workbench.model.progress import silent
from workbench.parsing.dictionary import Dictionary
from workbench.parsing.grammar.compilation import compile_dictionary
from workbench.parsing.grammar.expansion import DisjunctExpander
from workbench.parsing.grammar.knowledge import pattern_matches
from workbench.parsing.grammar.notation import DictionaryFile

CONNECTORS = ["A-", "D-", "S+", "O-"]


def read(folder, text):
    (folder / "4.0.dialect").write_text("[default]\nplain\n[plain]\nslang: 0.5\n")
    (folder / "4.0.dict").write_text(text)
    return DictionaryFile(folder)


def disjuncts(folder, expression):
    dictionary = read(folder, f"% A comment.\n<role>: S+ or O-;\nowl.n: {expression};")
    table = DisjunctExpander(CONNECTORS, 2700).table(dictionary.entries["owl.n"])

    def spelled(chains, at):
        return [*spelled(chains, chains[at, 1]), CONNECTORS[chains[at, 0]]] if at else []

    return {
        " ".join(spelled(table.left, left) + spelled(table.right, right)): cost
        for left, right, cost in table.pairs
    }


def test_macros_options_and_costs_expand(tmp_path):
    assert disjuncts(tmp_path, "{[A-]0.2} & [D-]slang & <role>") == {
        "D- S+": 500, "D- O-": 500, "A- D- S+": 700, "A- D- O-": 700,
    }  # fmt: skip


def test_the_cost_limit_is_on_nested_brackets_and_not_on_the_sum(tmp_path):
    assert disjuncts(tmp_path, "([[A-]] & [[S+]]) or [[[D-]]]") == {"A- S+": 4000}


def test_the_cheaper_of_two_equal_disjuncts_stays(tmp_path):
    assert disjuncts(tmp_path, "[S+] or [S+]-0.1") == {"S+": -100}


def test_a_broken_dictionary_names_its_line(tmp_path):
    with pytest.raises(WorkbenchError, match="line 2"):
        read(tmp_path, "owl: S+;\nhen: (S+ or <missing>);")


@pytest.mark.parametrize(
    ("pattern", "label", "matches"),
    [
        ("S", "Ss*s", True),
        ("S", "SI", False),
        ("S##w", "Ss*w", True),
        ("I*", "I", True),
        ("I*", "Ix", False),
    ],
)
def test_a_rules_pattern(pattern, label, matches):
    assert pattern_matches(pattern, label) == matches


FILES = {
    "4.0.dict": "#define max-disjunct-cost 2.7;\n<n>: {[A-]0.2} & S+ & [Wd-]slang;\n"
    '/en/list "%": <n>;\nold: A+;\nsang sang_on: S-;\nLEFT-WALL: W+;\nLENGTH-LIMIT-1: A+;\n',
    "list": "owl.n hen.n",
    "4.0.dialect": "[default]\nplain\n[plain]\nslang: 0.5\n",
    "4.0.regex": "<NUMBERS>: !/x/\n<NUMBERS>: /^[0-9]+(st|th)?$/\n",
    "4.0.affix": '"()": BULLETS+;\n',
    "4.0.knowledge": "; Rules.\nDOMAIN_STARTER_LINKS: W URFL_DOMAIN_STARTER_LINKS: "
    "URFL_ONLY_DOMAIN_STARTER_LINKS: DOMAIN_CONTAINS_LINKS: Wd IGNORE_THESE_LINKS: "
    'RESTRICTED_LINKS: CYCLE: A FORM_A_CYCLE_RULES: @CYCLE, "a" STARTING_LINK_TYPE_TABLE: W m '
    'CONTAINS_ONE_RULES: A, S#, "b" CONTAINS_NONE_RULES: S, Sx, "c" BOUNDED_RULES: m, "d"',
}


def compile_files(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    compile_dictionary(folder, folder, silent)


def test_a_small_dictionary_compiles(tmp_path):
    compile_files(tmp_path, FILES)
    assert [entry.table for entry in Dictionary(tmp_path).known("owl")] != []


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.sampled_from(sorted(FILES)), st.randoms(), st.text("()[]{}&;:,@%/.-1 x", max_size=3))
def test_damage_to_a_file_gives_a_message_or_nothing(tmp_path_factory, name, random, junk):
    at = random.randrange(len(FILES[name]))
    text = FILES[name][:at] + junk + FILES[name][at + random.randrange(4) :]
    try:
        compile_files(tmp_path_factory.mktemp("dictionary"), FILES | {name: text})
    except WorkbenchError as error:
        assert "\n" not in str(error)
