"""Notices that float in a corner of the window, so that their coming and going moves nothing."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QBoxLayout, QWidget

from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.layout import column

_MARGIN, _LINES_WIDE = 10, 22


class Toasts(QWidget):
    """A stack of banners over the bottom right of its parent, as tall as those that are shown."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._over = parent
        self._banners = column(spacing=6)
        self._banners.setSizeConstraint(QBoxLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._banners)
        parent.installEventFilter(self)
        self.installEventFilter(self)

    def add(self, banner: Banner) -> None:
        banner.make_card()
        self._banners.addWidget(banner)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == (QEvent.Type.LayoutRequest if watched is self else QEvent.Type.Resize):
            self._place()
        return False

    def _place(self) -> None:
        room, line = self._over.size(), self.fontMetrics().height()
        width = max(_LINES_WIDE * line, self._banners.minimumSize().width())
        height = max(self._banners.totalHeightForWidth(width), 0)
        # One line fits beside a page's totals. More would cover their end, so they stand above.
        bottom = room.height() - (2 * line if height > 3 * line else 0)
        self.setGeometry(room.width() - width - _MARGIN, bottom - height, width, height)
        self.raise_()
