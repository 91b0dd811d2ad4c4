"""The light and the dark look, and the colours that carry meaning in both."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from workbench.data.folders import resource

TITLE = "Sense Workbench"
THEMES = ("system", "light", "dark")


@dataclass(frozen=True, slots=True)
class Palette:
    """The named colours of one theme."""

    window: str
    base: str
    border: str
    text: str
    quiet: str
    arc: str
    accent: str
    doubt: str
    accepted: str
    rejected: str

    def tint(self, colour: str, strength: float = 0.14) -> QColor:
        """A wash of `colour` over the base, to put behind text."""
        return QColor(_mixed(colour, self.base, strength))


@lru_cache(1024)
def _mixed(colour: str, base: str, strength: float) -> QColor:
    pairs = zip(QColor(colour).getRgb(), QColor(base).getRgb(), strict=True)  # type: ignore[call-overload]
    return QColor(*(round(over * strength + under * (1 - strength)) for over, under in pairs))


LIGHT = Palette(
    window="#f2f3f5", base="#ffffff", border="#d5d9df", text="#1c2128", quiet="#5f6875",
    arc="#8d96a3", accent="#1f66d0", doubt="#b45309", accepted="#17753c", rejected="#c22f3d",
)  # fmt: skip
DARK = Palette(
    window="#272b32", base="#1b1e23", border="#3d434d", text="#e4e8ee", quiet="#9ba5b3",
    arc="#727d8c", accent="#6cabff", doubt="#f2ac4a", accepted="#5ccb87", rejected="#ff7d87",
)  # fmt: skip

_STYLE = """
QMainWindow::separator {{ width: 5px; height: 5px; background: {c.window}; }}
QMenuBar {{ border: 0; }}
QMenuBar::item {{ padding: 5px 8px; background: transparent; }}
QMenuBar::item:selected {{ background: palette(highlight); }}
QMenu {{ background: {c.base}; border: 1px solid {handle}; padding: 3px; }}
QMenu::item {{ padding: 3px 18px 3px 10px; }}
QMenu::item:selected {{ background: palette(highlight); }}
QMenu::separator {{ height: 1px; margin: 3px 6px; background: {c.border}; }}
#toolbars {{ border-bottom: 1px solid {c.border}; }}
QToolBar {{ border: 0; padding: 2px 4px; spacing: 2px; }}
QToolBar::separator {{ background: {c.border}; width: 1px; margin: 5px 6px; }}
QStatusBar::item {{ border: 0; }}
QTableView {{ gridline-color: {c.border}; }}
QTreeView::item, QListWidget::item {{ padding: 2px 0; }}
QHeaderView {{ background: {c.base}; }}
QHeaderView::section {{
    background: {c.base}; color: {c.quiet}; padding: 2px 4px;
    border: 0; border-bottom: 1px solid {c.border};
}}
QTabBar::tab {{ padding: 4px 6px; color: {c.quiet}; border-bottom: 2px solid transparent; }}
QTabBar::tab:hover {{ color: {c.text}; }}
QTabBar::tab:selected {{ color: {c.text}; border-bottom-color: {c.accent}; }}
QTabBar {{ qproperty-drawBase: 0; }}
QScrollBar {{ background: {c.base}; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {handle}; border-radius: 3px; margin: 3px; }}
QScrollBar::handle:vertical {{ min-height: 24px; }}
QScrollBar::handle:horizontal {{ min-width: 24px; }}
QScrollBar::handle:hover {{ background: {c.arc}; }}
QScrollBar::handle:disabled {{ background: none; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QAbstractScrollArea::corner {{ background: {c.base}; }}
QLineEdit {{ background: {c.base}; border: 1px solid {c.border}; padding: 3px; }}
QLineEdit:focus {{ border-color: {c.accent}; }}
QToolBar QToolButton {{ border: 1px solid transparent; border-radius: 4px; padding: 3px; }}
QToolBar QToolButton:hover, QToolBar QToolButton:focus {{ border-color: {c.arc}; }}
QToolBar QToolButton:checked, QToolBar QToolButton:pressed {{ background: palette(highlight); }}
QToolBar #qt_toolbar_ext_button {{ padding: 0; border: 0; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QDialogButtonBox QPushButton:default:enabled {{
    background: {solid}; color: white; border: 1px solid {solid}; border-radius: 3px;
    padding: 3px 14px; min-width: 4em;
}}
QDialogButtonBox QPushButton:default:focus {{ border-color: {c.text}; }}
QCheckBox::indicator, QRadioButton::indicator, QAbstractItemView::indicator {{
    width: 12px; height: 12px; border: 1px solid {c.arc}; border-radius: 3px; background: {c.base};
}}
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{
    border-color: {solid}; background: {solid}; image: url("{tick}");
}}
QCheckBox::indicator:disabled {{ border-color: {handle}; background: {handle}; }}
QRadioButton::indicator {{ border-radius: 7px; }}
QRadioButton::indicator:checked {{ width: 6px; height: 6px; border: 4px solid {c.accent}; }}
QProgressBar {{ background: {c.border}; border: 0; border-radius: 3px; }}
QProgressBar::chunk {{ background: {c.accent}; border-radius: 3px; }}
QLabel[quiet="true"] {{ color: {c.quiet}; }}
#banner {{ background: {warning}; border-bottom: 1px solid {c.border}; }}
#note {{ background: {note}; border-bottom: 1px solid {c.border}; }}
#banner[floats="true"] {{ border: 1px solid {c.doubt}; border-radius: 6px; }}
#note[floats="true"] {{ border: 1px solid {c.accent}; border-radius: 6px; }}
#card {{ background: {c.base}; border: 1px solid {c.border}; }}
#start {{ background: {c.base}; border: 1px solid {c.border}; border-radius: 8px; padding: 12px; }}
#start:hover, #start:focus {{ border-color: {c.accent}; }}
#link {{ color: {c.accent}; background: none; border: 0; padding: 0 8px; }}
#link:hover, #link:focus {{ text-decoration: underline; }}
#quote {{ background: {c.base}; border-left: 3px solid {c.accent}; padding: 5px; }}
#caption {{ background: {c.base}; border-top: 1px solid {c.border}; }}
"""


def colours() -> Palette:
    return DARK if QGuiApplication.palette().base().color().lightness() < 128 else LIGHT


def style_application() -> None:
    """Its name, its icon, and the style that looks the same on every system."""
    QApplication.setApplicationName(TITLE)
    QApplication.setDesktopFileName("sense-workbench")
    QApplication.setWindowIcon(QIcon(str(resource("desktop/sense-workbench.svg"))))
    QApplication.setStyle("Fusion")


def apply_theme(name: str) -> None:
    """Give the whole application one of `THEMES`."""
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    c = DARK if name == "dark" or (name == "system" and system_is_dark) else LIGHT
    palette = QPalette(QColor(c.window), QColor(c.window))
    role = QPalette.ColorRole
    text_roles = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for roles, colour in (
        (text_roles, c.text),
        ((role.Base, role.ToolTipBase), c.base),
        ((role.AlternateBase,), c.window),
        ((role.PlaceholderText,), c.quiet),
        ((role.Link, role.Accent), c.accent),
        ((role.Highlight,), c.tint(c.accent, 0.26)),
        ((role.HighlightedText,), c.text),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in text_roles:
        palette.setColor(QPalette.ColorGroup.Disabled, each, c.tint(c.quiet, 0.6))
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.setPalette(palette)
    warning, handle = c.tint(c.doubt, 0.18).name(), c.tint(c.arc, 0.5).name()
    note, tick = c.tint(c.accent).name(), resource("tick.svg").as_posix()
    application.setStyleSheet(
        _STYLE.format(c=c, note=note, warning=warning, handle=handle, solid=LIGHT.accent, tick=tick)
    )


def font(scale: float = 1, bold: bool = False, italic: bool = False) -> QFont:
    """The system's font, in proportion."""
    chosen = QApplication.font()
    chosen.setPointSizeF(chosen.pointSizeF() * scale)
    chosen.setBold(bold)
    chosen.setItalic(italic)
    return chosen
