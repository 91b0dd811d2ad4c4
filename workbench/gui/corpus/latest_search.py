"""The search that the concordance, the word profile and the counts hand on to each other."""

from workbench.gui.shell import Shell
from workbench.search.plain import Query


class LatestSearch:
    """The user's last search on any page. Each of the others takes it up once."""

    def __init__(self, window: Shell) -> None:
        self._place = window.place
        self._query: Query | None = None
        self._takers: list[object] = []
        self._word: tuple[str, str] | None = None
        window.desk.left.connect(lambda: self.put(None, self))

    @property
    def _selected(self) -> tuple[str, str] | None:
        target = self._place.target
        return (target.lemma, target.pos) if target else None

    @property
    def is_outdated(self) -> bool:
        """Whether the user has selected another word in the text since."""
        return self._query is None or self._selected != self._word

    def put(self, query: Query | None, page: object) -> None:
        self._query = query if query and query.text.strip() else None
        self._takers, self._word = [page], self._selected

    def take(self, page: object) -> Query | None:
        """The search, if it is new to the page."""
        if page in self._takers:
            return None
        self._takers.append(page)
        return self._query
