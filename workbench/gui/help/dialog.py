"""The Help window, which stays open beside the main one, and the About box."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QMessageBox, QTabWidget, QWidget

from workbench.analysis.link_types import describe
from workbench.gui.dialogs.questions import message_box
from workbench.gui.help.keys_page import KeysPage
from workbench.gui.help.legend import legend
from workbench.gui.help.links_page import LinksPage
from workbench.gui.help.queries_page import query_examples
from workbench.gui.menus import Menu
from workbench.gui.theme import TITLE
from workbench.gui.widgets.fields import named
from workbench.gui.widgets.layout import card, column, fit
from workbench.model.linkage import Link

_ABOUT = (
    "From raw English to a parsed, sense-tagged corpus. Texts stay on this machine.\n\n"
    "Senses are those of Princeton's WordNet 3.0. Parses follow the English dictionary of "
    "Link Grammar, by Sleator, Temperley, Lafferty and its later maintainers.\n\n"
    "The program is under the MIT licence, and its models under CC BY-SA 4.0. It uses Qt through "
    "PySide6, under the LGPL 3. NOTICE.md has all credits and licences."
)


class HelpDialog(QDialog):
    """The modeless Help window: shortcuts, link types, queries and the legend."""

    def __init__(
        self, window: QWidget, menus: Sequence[Menu], actions: Mapping[str, QAction]
    ) -> None:
        super().__init__(window)
        self._window = window
        self.setWindowTitle(f"Help - {TITLE}")
        self.keys, self.links = KeysPage(menus, actions), LinksPage()
        self.keys.picked.connect(self._run)
        self._tabs = named("Help pages", QTabWidget(documentMode=True))
        self._tabs.addTab(self.keys, "Keys")
        self._tabs.addTab(self.links, "Link Types")
        self.examples, self._queries = query_examples(), QWidget()
        self._queries.setLayout(column(card(self.examples), margin=8))
        self._queries.setFocusProxy(self.examples)
        self._tabs.addTab(self._queries, "Queries")
        self._legend = QWidget()
        self._legend.setLayout(column(card(legend()), margin=8))
        self._tabs.addTab(self._legend, "Colours and Marks")
        self._tabs.tabBar().setExpanding(False)
        self.setLayout(column(self._tabs, margin=4))
        fit(self, 72, 50)

    def show_keys(self) -> None:
        self._present(self.keys)
        self.keys.search.selectAll()

    def show_link_types(self, link: Link | None) -> None:
        self.links.search.setText(describe(link.label).type if link else "")
        self._present(self.links)
        self.links.search.selectAll()

    def show_queries(self) -> None:
        self._present(self._queries)

    def show_legend(self) -> None:
        self._present(self._legend)

    def _present(self, page: QWidget) -> None:
        self._tabs.setCurrentWidget(page)
        page.setFocus()
        self.show()
        self.activateWindow()

    def _run(self, action: QAction) -> None:
        self.hide()
        self._window.activateWindow()
        action.trigger()

    def show_about(self) -> None:
        text = f"{TITLE} {version('sense-workbench')}\n\n{_ABOUT}"
        box = message_box(self._window, text, QMessageBox.Icon.NoIcon)
        box.setIconPixmap(self.windowIcon().pixmap(64))
        box.open()
