"""Markdown, as the text that it would show."""

from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from workbench.formats.files import decode
from workbench.formats.limits import too_deep
from workbench.formats.prose.html import text_of_html
from workbench.formats.prose.plain_text import from_text
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode

_DEEPEST = 100


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    options = {"html": True, "breaks": True, "maxNesting": _DEEPEST}
    markdown = MarkdownIt("js-default", options).use(front_matter_plugin).use(footnote_plugin)
    for mark in ("footnote_ref", "footnote_anchor"):
        markdown.add_render_rule(mark, lambda *_: "")
    found: dict[str, object] = {}
    tokens = markdown.parse(decode(data, name), found)
    if any(token.level >= _DEEPEST - 1 for token in tokens):  # Anything deeper was left out.
        raise too_deep(name, _DEEPEST)
    page = markdown.renderer.render(tokens, markdown.options, found)
    yield from_text(name, text_of_html(page, name), sentences)
