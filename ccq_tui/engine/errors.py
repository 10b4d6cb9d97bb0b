"""The one error that front ends show to the user as it stands."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause."""


def require_between(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{name} must be from {low:,} to {high:,}, not {str(value)[:30]}.")
