"""How the user has set the window up, kept from one start to the next."""

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from workbench.data.folders import user_folder
from workbench.gui.dock_area import DockArea
from workbench.gui.theme import apply_theme

_MAX_INITIAL_SIZE = QSize(1600, 1000)
_FRAME = QSize(4, 32)


class Preferences(QSettings):
    """The user's settings in `window.ini`: theme, geometry, dock layout and recent files."""

    restyled = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(str(user_folder() / "window.ini"), QSettings.Format.IniFormat, window)
        self._window = window
        self.theme = str(self.value("theme", "system"))
        apply_theme(self.theme)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    def restore_window(self) -> None:
        window = self._window
        room = window.screen().availableSize() - _FRAME
        window.resize(room.boundedTo(_MAX_INITIAL_SIZE))
        restored = window.restoreGeometry(self._stored("geometry"))
        # Wayland does not tell how much of the screen the desktop's panels take.
        on_wayland = QGuiApplication.platformName() == "wayland"
        if not restored and on_wayland and room.height() <= _MAX_INITIAL_SIZE.height():
            window.setWindowState(Qt.WindowState.WindowMaximized)

    def store_window(self) -> None:
        self.setValue("geometry", self._window.saveGeometry())
        self.sync()

    def restore_panels(self, docks: DockArea) -> None:
        docks.arrange(self._stored("panels"))

    def store_panels(self, docks: DockArea) -> None:
        docks.set_wide(False)
        docks.show_layers("both")
        self.setValue("panels", docks.saveState())

    def choose_theme(self, name: str) -> None:
        self.theme = name
        self.setValue("theme", name)
        self._restyle()

    def _stored(self, name: str) -> QByteArray:
        value = self.value(name)
        return value if isinstance(value, QByteArray) else QByteArray()

    def _restyle(self) -> None:
        apply_theme(self.theme)
        self.restyled.emit()
