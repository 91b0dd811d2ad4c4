"""What a screen reader is told, and whether all can be seen: in contrast, and magnified."""

from dataclasses import asdict

import pytest
from PySide6 import QtWidgets as widgets
from PySide6.QtGui import QAccessible, QColor

from tests.gui.tour import tour
from workbench.gui.docks import PANELS
from workbench.gui.pages import PAGES
from workbench.gui.taggers.commands import TaggerCommands
from workbench.gui.theme import DARK, LIGHT

CONTROLS = (
    widgets.QAbstractButton, widgets.QAbstractScrollArea, widgets.QAbstractSpinBox,
    widgets.QComboBox, widgets.QLineEdit, widgets.QProgressBar, widgets.QTabBar,
)  # fmt: skip
WHOLES = (widgets.QComboBox, widgets.QAbstractSpinBox, widgets.QTableView, widgets.QTreeView)
"""A screen reader announces the parts of these under the name of the whole."""


def is_part(widget):
    parent = widget.parentWidget()
    return parent is not None and (isinstance(parent, WHOLES) or is_part(parent))


def nameless(top):
    """Hidden controls count too, as some come and go."""
    for control in top.findChildren(widgets.QWidget):
        if isinstance(control, CONTROLS) and control.window() is top and not is_part(control):
            name = QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)
            name = name if not isinstance(control, widgets.QComboBox) else control.accessibleName()
            unused = control.objectName().startswith("qt_") and not control.isVisible()
            if not any(map(str.isalpha, name)) and not unused:
                yield type(control).__name__, control.objectName(), type(control.parent()).__name__


def test_every_control_of_every_panel_page_and_dialog_has_a_name(user):
    window = user.start()
    user.click_button("Try the sample")
    assert window.component(TaggerCommands).comparison
    found = {name: list(nameless(top)) for name, top in tour(user) if is_ours(top)}
    assert {control: name for name, controls in found.items() for control in controls} == {}
    assert len(found) > len(PANELS) + len(PAGES) + 20


def test_everything_fits_a_full_hd_screen_at_double_size(user):
    window = user.start()
    user.click_button("Try the sample")
    window.resize(960, 510)
    assert window.pages.section_tabs.isVisible()
    needs = {name: top.minimumSizeHint() for name, top in tour(user) if is_ours(top)}
    assert [name for name, size in needs.items() if size.width() > 960 or size.height() > 510] == []
    last = window.action_bars.actions["Confirm Rest of Sentence"]
    assert window.toolbars.of("Sentence").widgetForAction(last).isVisible()


def test_a_small_laptop_at_double_size_keeps_the_arcs_and_the_senses(user):
    window = user.start()
    window.resize(683, 352)
    user.click_button("Try the sample")
    assert window.size().toTuple() == (683, 352)
    assert window.senses.isVisible()
    user.click_arc(user.view.arc)
    assert user.state.decisions


def test_the_side_panels_grow_with_the_window(user):
    window = user.start()
    window.resize(960, 740)
    user.click_button("Try the sample")
    sides = window.senses, window.docks.panel("Sentences")
    before = [panel.width() for panel in sides]
    window.resize(1366, 740)
    user.wait()
    assert all(panel.width() > 1.3 * old for panel, old in zip(sides, before, strict=True))


def is_ours(top):
    """File dialogs are the system's."""
    return not isinstance(top, widgets.QFileDialog)


def luminance(colour):
    parts = QColor(colour).getRgbF()[:3]
    linear = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return sum(p * weight for p, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_text_has_the_contrast_that_wcag_asks_for(colours):
    for ink in asdict(colours).keys() - {"window", "base", "border", "arc"}:
        for paper in colours.base, colours.window:
            dark, light = sorted(map(luminance, (getattr(colours, ink), paper)))
            assert (light + 0.05) / (dark + 0.05) >= 4.5, (ink, paper)
