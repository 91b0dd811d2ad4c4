"""Dictionary encoding: a column holds codes, and a vocabulary the strings that they stand for."""

from collections.abc import Iterable


class StringStore(dict[str, int]):
    """Gives each string a code when it is first asked for. Code 0 is the empty string.

    It only grows, so every state of an index can share it.

    >>> words = StringStore()
    >>> words["cat"], words["dog"], words["cat"], words.strings
    (1, 2, 1, ['', 'cat', 'dog'])
    """

    def __init__(self, strings: Iterable[str] = ("",)) -> None:
        self.strings = list(strings)
        super().__init__(zip(self.strings, range(len(self.strings)), strict=True))

    def __missing__(self, string: str) -> int:
        self[string] = code = len(self.strings)
        self.strings.append(string)
        return code
