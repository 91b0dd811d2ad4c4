import pytest

from workbench.model.errors import interruptible


def wrapped(cause):
    error = SystemError("returned a result with an exception set")
    error.__cause__ = cause
    return error


def test_ctrl_c_is_found_inside_a_kernels_errors():
    with pytest.raises(KeyboardInterrupt), interruptible():
        raise wrapped(wrapped(KeyboardInterrupt()))
    with pytest.raises(SystemError), interruptible():
        raise wrapped(ValueError())
