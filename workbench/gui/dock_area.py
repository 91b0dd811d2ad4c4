"""The docks around the diagram: making, arranging and hiding their panels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDockWidget, QLayout, QMainWindow, QTabWidget, QWidget

from workbench.gui.widgets.layout import column, styled
from workbench.model.trees import Layers

_Window = TypeVar("_Window")
_AREA = Qt.DockWidgetArea
LEFT, TOP = _AREA.LeftDockWidgetArea, _AREA.TopDockWidgetArea
RIGHT, BOTTOM = _AREA.RightDockWidgetArea, _AREA.BottomDockWidgetArea


@dataclass(frozen=True, slots=True)
class Panel(Generic[_Window]):
    """A row of the table of panels: a dock's title, shortcut, area and widget factory."""

    title: str
    key: str
    area: Qt.DockWidgetArea
    """Panels at the right or at the bottom are tabs of one another."""
    make: Callable[[_Window], QWidget]
    """Called when the panel first comes into view."""
    shown: bool = True
    """Whether it is in the window before the user asks for it."""
    layer: Layers = "both"
    """It is put away in a project that works on the other layer alone."""


class DockArea(QMainWindow):
    """The sentence page: a central widget with a dock for each panel, which `build` makes."""

    requested = Signal()
    """A panel is about to be brought forward, so this page must be on show."""

    def __init__(
        self,
        window: QWidget,
        centre: QWidget,
        panels: Sequence[Panel[_Window]],
        build: Callable[[Callable[[_Window], QWidget]], QWidget],
    ) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setCentralWidget(centre)
        self.setFocusProxy(centre)
        self.setTabPosition(_AREA.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        corner = Qt.Corner
        self.setCorner(corner.TopLeftCorner, LEFT)
        self.setCorner(corner.BottomLeftCorner, LEFT)
        self.setCorner(corner.TopRightCorner, RIGHT)
        self.setCorner(corner.BottomRightCorner, RIGHT)
        self.movable = False
        self._window = window
        self._before_wide: QByteArray | None = None
        self._panels = panels
        self._layers: Layers = "both"
        self._put_away: set[str] = set()
        self._widgets = {panel.title: partial(build, panel.make) for panel in panels}
        self._docks: dict[str, QDockWidget] = {}
        self._cards: dict[str, QLayout] = {}
        self._created: dict[str, QWidget] = {}
        for panel in self._panels:
            dock = self._docks[panel.title] = QDockWidget(panel.title, self)
            dock.setObjectName(panel.title)
            card = styled("card", QWidget())
            self._cards[panel.title] = column(margin=1)
            card.setLayout(self._cards[panel.title])
            dock.setWidget(card)
            dock.visibilityChanged.connect(partial(self._follow_visibility, panel.title))
            dock.topLevelChanged.connect(lambda floating: self.set_movable(self.movable))
            dock.hide()
        self.set_movable(False)

    def panel(self, title: str) -> QWidget:
        if title not in self._created:
            made = self._created[title] = self._widgets[title]()
            self._cards[title].addWidget(made)
        return self._created[title]

    def present(self, title: str) -> None:
        """Show a panel, and give it the keyboard."""
        self.requested.emit()
        if self._docks[title].isHidden():
            self.set_wide(False)
        self._docks[title].show()
        self._docks[title].raise_()
        self.panel(title).show()
        self.panel(title).setFocus()

    def _follow_visibility(self, title: str, visible: bool) -> None:
        """To Qt a tab behind another is still visible. Hide its panel, so that it can rest."""
        if visible or title in self._created:
            self.panel(title).setVisible(visible)

    def show_layers(self, layers: Layers) -> None:
        self._layers = layers
        for panel in self._panels:
            dock = self._docks[panel.title]
            wanted = layers == "both" or panel.layer in (layers, "both")
            if not wanted and not dock.isHidden():
                self._put_away.add(panel.title)
                dock.hide()
            elif wanted and panel.title in self._put_away:
                self._put_away.remove(panel.title)
                dock.show()

    def set_movable(self, movable: bool) -> None:
        """Title bars are the handles for moving and closing panels. They take room otherwise."""
        self.movable = movable
        for dock in self._docks.values():
            titled = movable or dock.isFloating()
            if titled != (dock.titleBarWidget() is None):
                dock.setTitleBarWidget(None if titled else QWidget(dock))  # type: ignore[arg-type]

    def arrange(self, remembered: QByteArray) -> None:
        """Sizes hold only if they are set while the docks are on show."""
        layers, self._layers = self._layers, "both"
        self.reset()
        self.restoreState(remembered)
        self.show_layers(layers)

    def set_wide(self, wide: bool) -> None:
        """Put the side panels away for a while, or bring them back."""
        if wide and not self.wide:
            self._before_wide = self.saveState()
            for dock in self._docks.values():
                if self.dockWidgetArea(dock) in (LEFT, RIGHT) and not dock.isFloating():
                    dock.hide()
        elif self._before_wide is not None and not wide:
            self.restoreState(self._before_wide)
            self._before_wide = None
            self.show_layers(self._layers)

    @property
    def wide(self) -> bool:
        return self._before_wide is not None

    def _side_widths(self, width: int) -> list[int]:
        line = self.fontMetrics().height()
        return [width * 14 // 100, min(max(width * 26 // 100, 15 * line), 26 * line)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The side panels grow with the window, unless the user has made them narrower."""
        super().resizeEvent(event)
        if (before := event.oldSize().width()) <= 0:
            return
        widths = self._side_widths(before), self._side_widths(event.size().width())
        for area, old, new in zip((LEFT, RIGHT), *widths, strict=True):
            for dock in self._docks.values():
                on_show = not (dock.isFloating() or dock.isHidden())
                if on_show and self.dockWidgetArea(dock) == area and old <= dock.width() < new:
                    self.resizeDocks([dock], [new], Qt.Orientation.Horizontal)

    def reset(self) -> None:
        self._put_away.clear()
        self._before_wide = None
        width, height = self._window.width(), self._window.height()
        # A very small window starts with the diagram and the senses alone.
        line = self.fontMetrics().height()
        crowded = [LEFT] * (width < 44 * line) + [TOP, BOTTOM] * (height < 26 * line)
        first: dict[Qt.DockWidgetArea, QDockWidget] = {}
        for panel in self._panels:
            dock = self._docks[panel.title]
            dock.setFloating(False)
            self.addDockWidget(panel.area, dock)
            if first.setdefault(panel.area, dock) is not dock and panel.area in (RIGHT, BOTTOM):
                self.tabifyDockWidget(first[panel.area], dock)
            dock.setVisible(panel.shown and panel.area not in crowded)
        for dock in first.values():
            dock.raise_()
        sides = [first[LEFT], first[RIGHT]]
        self.resizeDocks(sides, self._side_widths(width), Qt.Orientation.Horizontal)
        stacked = [first[TOP], first[BOTTOM], self._docks["Documents"], self._docks["Sentences"]]
        heights = [height * share // 100 for share in (10, 16, 15, 72)]
        self.resizeDocks(stacked, heights, Qt.Orientation.Vertical)
        self.show_layers(self._layers)
