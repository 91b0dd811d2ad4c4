"""Our keys beside those that desktops keep for themselves, as they come out of the box."""

import pytest
from PySide6.QtGui import QKeySequence

from workbench.gui.actions import MENUS
from workbench.gui.keys import needs_fn, shortcuts
from workbench.gui.menus import Action


def each(start, ends):
    return " ".join(f"{start}{end}" for end in ends)


# Those with the Windows key or Ctrl+Alt are left out, as we use neither at all.
TAKEN = {
    # The schemas of gsettings-desktop-schemas and Mutter 43.
    "GNOME": f"{each('Alt+F', (1, 2, 4, 5, 6, 7, 8, 10))} Alt+Shift+F6 Alt+Space Alt+Tab "
    "Alt+Shift+Tab Alt+Esc Alt+Shift+Esc Alt+`",
    # The schema of IBus 1.5.27, and the keys that earlier versions had for emoji.
    "IBus": "Ctrl+Shift+U Ctrl+Shift+E Ctrl+. Ctrl+; Ctrl+Space",
    # The defaults in Plasma 5's and 6's kglobalshortcutsrc.
    "KDE": f"{each('Ctrl+F', (1, 2, 3, 4, 7, 8, 9, 10, 12))} {each('Alt+F', range(1, 5))} "
    "Alt+Shift+F2 Alt+Shift+F12 Alt+Space Alt+Tab Alt+Shift+Tab Alt+` Ctrl+Esc",
    # xfce4-keyboard-shortcuts.xml of Xfce 4.18.
    "Xfce": f"{each('Ctrl+F', range(1, 13))} {each('Alt+F', (1, 2, 3, 4, *range(6, 13)))} "
    "Alt+Space Alt+Tab Alt+Shift+Tab Alt+Ins Alt+Del Alt+Shift+PgUp Alt+Shift+PgDown Ctrl+Esc "
    "Ctrl+Shift+Esc",
    "Windows": "Alt+F4 Alt+Space Alt+Tab Alt+Shift+Tab Alt+Esc Ctrl+Esc Ctrl+Shift+Esc "
    "Ctrl+Shift+0 Ctrl+Space F10 Shift+F10",
}
# In Qt's names: Ctrl is Command, and Meta is Control.
MACOS = (
    "Ctrl+Space Ctrl+Shift+Space Meta+Space Ctrl+Tab Ctrl+Shift+Tab Ctrl+` Ctrl+H Ctrl+M "
    f"Ctrl+Shift+Q Ctrl+Shift+/ {each('Ctrl+Shift+', '3456')} {each('Ctrl+F', (1, 2, 3, 5))} "
    f"{each('Meta+F', range(1, 9))} Meta+Up Meta+Down Meta+Left Meta+Right F11 F12"
)
RARE = {
    "System", "Light", "Dark", "Try the Sample", "Colours and Marks", "About",
    "Decisions That No Longer Apply", "Metadata", "Subcorpus", "Sense Inventory",
    "Tags That the Inventory Lacks", "Move Document Up", "Move Document Down", "Remove Document",
    "Compare Words", "Noun Group", "Sense Model", "Choose and Compare Taggers", "Train a Tagger",
}  # fmt: skip
"""These set something up or open a tool, so on a Mac laptop the menu or the fn key will do."""


def actions(entries=MENUS):
    for entry in filter(None, entries):
        yield from [entry] if isinstance(entry, Action) else actions(entry.entries)


def chords(keys):
    found = {QKeySequence(key).toString() for key in keys}
    assert "" not in found
    return found


@pytest.mark.parametrize("desktop", TAKEN)
def test_no_key_belongs_to_the_desktop(desktop):
    taken = chords(TAKEN[desktop].split())
    assert [a.name for a in actions() if taken & chords(shortcuts(a.keys, mac=False))] == []


def test_no_key_needs_altgr_or_the_windows_key():
    assert [a.name for a in actions() if "Meta" in a.keys or "Ctrl+Alt" in a.keys] == []


def test_no_key_opens_a_menu():
    menus = {QKeySequence.mnemonic(menu.text).toString() for menu in MENUS}
    assert [a.name for a in actions() if menus & chords(a.keys.split())] == []


def test_the_key_that_a_mac_shows_works_on_a_laptop():
    shown = {action.name: shortcuts(action.keys, mac=True)[0] for action in actions()}
    assert [name for name, key in shown.items() if chords([key]) & chords(MACOS.split())] == []
    assert {name for name, key in shown.items() if needs_fn(key)} <= RARE
    assert shown["Lemma"] == "Meta+L", "Option+L would type ¬"
