"""The one loop of gradient descent for the small heads."""

from collections.abc import Iterable

import torch


def minimise(
    parameters: Iterable[torch.Tensor],
    losses: Iterable[torch.Tensor],
    steps: int,
    rate: float,
    decay: float,
    max_norm: float | None = None,
    fused: bool | None = None,
) -> None:
    """AdamW, at a rate that falls linearly to 0 over `steps`.

    `losses` must be lazy, so that each batch's is computed after the step before it.
    """
    parameters = list(parameters)
    optimiser = torch.optim.AdamW(parameters, rate, weight_decay=decay, fused=fused)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
    for loss in losses:
        optimiser.zero_grad()
        loss.backward()
        if max_norm:
            torch.nn.utils.clip_grad_norm_(parameters, max_norm)
        optimiser.step()
        schedule.step()
