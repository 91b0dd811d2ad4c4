"""Tells how far a set-up of several steps has come."""

from workbench.model.progress import Progress


def numbered(progress: Progress, step: int, steps: int) -> Progress:
    """Reports as `progress` does, with "Step 2 of 3: " before each task."""
    return lambda task, done, total: progress(f"Step {step} of {steps}: {task}", done, total)
