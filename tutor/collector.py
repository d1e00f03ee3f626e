import gc


def settle() -> None:
    """Call it once everything is imported. Python would otherwise search all of SymPy and Django for garbage, often."""
    gc.freeze()
    gc.set_threshold(10_000)
