"""Results as data frames. pandas is optional."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from workbench.model.errors import WorkbenchError

if TYPE_CHECKING:
    import pandas


def data_frame(data: Any, columns: Sequence[str]) -> "pandas.DataFrame":
    try:
        import pandas
    except ImportError:
        raise WorkbenchError("A data frame needs pandas. Run: pip install pandas") from None
    return pandas.DataFrame(data, columns=columns)
