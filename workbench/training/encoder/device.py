"""Where training runs, and in what precision."""

from typing import Any

import torch
from torch import Tensor

ON_GPU = torch.cuda.is_available()
DEVICE = torch.device("cuda" if ON_GPU else "cpu")
_HAS_BFLOAT16 = (
    torch.cuda.is_bf16_supported(including_emulation=False)
    if ON_GPU
    else torch.cpu._is_avx512_bf16_supported()
)
PRECISION = torch.bfloat16 if _HAS_BFLOAT16 else torch.float32


def tensor(values: Any, dtype: torch.dtype | None = None) -> Tensor:
    """On the device, without waiting for the work that is queued there."""
    return torch.as_tensor(values).to(DEVICE, non_blocking=True).to(dtype)


def mixed_precision() -> torch.autocast:
    return torch.autocast(DEVICE.type, PRECISION, enabled=_HAS_BFLOAT16)
