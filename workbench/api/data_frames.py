"""Results as sequences of dictionaries, and as data frames. pandas is optional."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from workbench.model.errors import WorkbenchError
from workbench.search.records import Record

if TYPE_CHECKING:
    import pandas


def data_frame(data: Any, columns: Sequence[str]) -> "pandas.DataFrame":
    try:
        import pandas
    except ImportError:
        raise WorkbenchError("A data frame needs pandas. Run: pip install pandas") from None
    return pandas.DataFrame(data, columns=columns)


class RecordTable(Sequence[Record]):
    """A table that is held by columns, and read by rows."""

    @abstractmethod
    def _read_columns(self) -> Mapping[str, Sequence[Any]]: ...

    @cached_property
    def _columns(self) -> Mapping[str, Sequence[Any]]:
        return self._read_columns()

    def __len__(self) -> int:
        return len(next(iter(self._columns.values())))

    def __iter__(self) -> Iterator[Record]:
        rows = zip(*self._columns.values(), strict=True)
        return (dict(zip(self._columns, row, strict=True)) for row in rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        return {name: values[index] for name, values in self._columns.items()}

    def to_dataframe(self) -> "pandas.DataFrame":
        """It needs pandas, which Sense Workbench does not install."""
        return data_frame(self._columns, list(self._columns))
