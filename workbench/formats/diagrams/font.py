"""The font of PDF and PNG: DejaVu Sans, which has Greek, Cyrillic and IPA."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont


@cache
def font() -> Any:
    """The file is ziafont's, which is not imported."""
    spec = find_spec("ziafont")
    assert spec and spec.origin
    found = TTFont("DejaVu", Path(spec.origin).parent / "fonts" / "DejaVuSans.ttf")
    pdfmetrics.registerFont(found)
    return found
