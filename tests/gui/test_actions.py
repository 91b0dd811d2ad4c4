import subprocess
import sys
from collections import Counter

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from workbench.gui.pages import PAGES


def test_every_action_has_a_menu_entry_and_a_key_of_its_own(user):
    window = user.start()
    actions = window.action_bars.actions.values()
    in_menus = {a for menu in window.menuBar().findChildren(QMenu) for a in menu.actions()}
    assert set(actions) <= in_menus
    assert [action.text() for action in actions if action.shortcut() == QKeySequence()] == []
    for page in PAGES:
        live = (action for action in actions if action.data() in ("", page.title))
        keys = Counter(key.toString() for action in live for key in action.shortcuts())
        assert [key for key, uses in keys.items() if uses > 1] == []
        assert [key for key in keys if len(key) == 1 and key.isalnum()] == []


def test_the_theme_is_remembered(user):
    user.start_on("The cat sleeps.")
    user.press("Ctrl+Shift+F11")
    window = user.start_on("The cat sleeps.")
    assert window.palette().base().color().lightness() < 64


def test_the_window_loads_none_of_the_workers_libraries():
    script = (
        "import sys, workbench.gui.window, workbench.lexicon.wordnet, "
        "workbench.analysis.dependencies; "
        "print(*{'numba', 'onnxruntime', 'nltk'} & sys.modules.keys())"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert loaded.stdout.split() == []


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
def test_with_no_display_the_command_says_so(monkeypatch):
    for name in "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM":
        monkeypatch.delenv(name, raising=False)
    ended = subprocess.run([sys.executable, "-m", "workbench"], capture_output=True, text=True)
    assert ended.returncode == 1
    assert ended.stderr.count("\n") == 1 and "no display" in ended.stderr
