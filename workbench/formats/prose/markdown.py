"""Markdown, as the text that it would show. Its front matter is metadata."""

from collections.abc import Iterator
from pathlib import Path

import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from workbench.formats.files import decode
from workbench.formats.limits import too_deep
from workbench.formats.metadata import flattened, metadata_of
from workbench.formats.prose.html import text_of_html
from workbench.formats.prose.plain_text import from_text
from workbench.model.corpus import Imported
from workbench.model.text import Metadata, SentenceMode

_DEEPEST = 100


def _front_matter(source: str) -> Metadata:
    """Values stay as they are written, so `no` is not false and `1.10` is not 1.1."""
    if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(source)):
        raise yaml.YAMLError("aliases can expand without bound")
    fields = yaml.load(source, yaml.BaseLoader)
    return metadata_of(flattened(fields)) if isinstance(fields, dict) else ()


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
    source = "".join(token.content for token in tokens[:1] if token.type == "front_matter")
    try:
        metadata, notes = _front_matter(source), []
    except (yaml.YAMLError, RecursionError):
        metadata, notes = (), [f"{name}: its front matter is not plain YAML, and is left out."]
    imported = from_text(name, text_of_html(page, name), sentences, metadata)
    yield imported.with_notes(*notes)
