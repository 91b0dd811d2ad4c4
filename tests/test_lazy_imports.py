"""A lazy import costs nothing until it is used, and then is the thing itself."""

import pickle
import sys

import pytest

from workbench.lazy_imports import lazy_imports, resolve


def test_a_module_is_loaded_by_the_first_call(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("def double(n):\n    return 2 * n\n")
    monkeypatch.syspath_prepend(tmp_path)
    with lazy_imports():
        from slow_to_load import double
    assert pickle.loads(pickle.dumps(double)) == double
    assert "slow_to_load" not in sys.modules
    assert double(2) == 4
    assert resolve(double) is sys.modules.pop("slow_to_load").double


def test_imports_are_eager_again_after_an_error_in_the_block():
    with pytest.raises(ZeroDivisionError), lazy_imports():
        divmod(1, 0)
    from os import sep

    assert isinstance(sep, str)
