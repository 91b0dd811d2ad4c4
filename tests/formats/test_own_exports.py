import pytest

import workbench
from workbench.formats.reading import read_file
from workbench.formats.writing import FORMATS

TEXT = "She looked the word up (twice)."
REFUSED = {
    "xlsx-contexts": "contexts", "csv-contexts": "contexts", "keys": "sense keys", "xmi": "XMI",
    "svg": "SVG", "pdf": "diagrams as PDF", "png": "PNG", "tikz": "TikZ",
    "text": "diagrams as text",
}  # fmt: skip


def test_each_export_is_read_back_or_refused_by_its_name(project, tmp_path):
    project.add_text("a", TEXT)
    for known in FORMATS:
        path = tmp_path / f"{known.name}{known.suffix}"
        suggested = {"confirmed_only": False} if known.name == "keys" else {}
        workbench.export(project, path, to=known.name, **suggested)
        if known.name in REFUSED:
            with pytest.raises(workbench.WorkbenchError, match=f" .*{REFUSED[known.name]}"):
                read_file(path)
        else:
            found = read_file(path)
            assert "".join(found[0].document.text.split()) == TEXT.replace(" ", ""), known.name
            assert not found[0].decisions, known.name


@pytest.mark.parametrize("suffix", ["txt", "csv", "tsv", "xlsx", "jsonl"])
def test_the_results_of_a_search_are_refused_by_name(project, tmp_path, suffix):
    project.add_text("a", TEXT)
    for kind, result in {
        "concordance": workbench.find(project, '[word="word"]'),
        "counts": workbench.count(project, '[word="word"]', by=["word"]),
        "sketch": workbench.sketch(project, "word"),
    }.items():
        result.write(path := tmp_path / f"a.{suffix}")
        with pytest.raises(workbench.WorkbenchError, match=kind):
            read_file(path)


def test_our_vertical_text_gives_back_a_persons_senses_alone(imported):
    rows = [
        "Look\tlook\tVERB\tlook_up%2:32:00::\thuman",
        "words\tword\tNOUN\tword%1:10:00::\tmodel",
        "up\tup\tADP\tlook_up%2:32:00::\thuman",
    ]
    (found,) = imported("a.vrt", "\n".join(['<doc wordnet="3.0" model="fast">', "<s>", *rows]))
    assert [(tag.tokens, tag.lemma) for tag in found.decisions[0]] == [((1, 3), "look_up")]
    assert [tag.tokens for tag in found.suggested[0]] == [(2,)]


@pytest.mark.parametrize(
    ("table", "kind"),
    [
        ("document,sentence,left,words,right\na,1,We sat on the,bank,all day.\n", "a concordance"),
        ("lemma,pos,id,gloss\nbank,NOUN,b1,the side of a river\n", "a table of senses"),
    ],
)
def test_our_other_tables_are_refused_by_name(read, table, kind):
    with pytest.raises(workbench.WorkbenchError, match=kind):
        read("a.csv", table)
