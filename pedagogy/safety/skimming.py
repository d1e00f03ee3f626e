"""Cuts a huge paste down to what is worth reading, so that no submission can hold a request for seconds."""

import re
from collections.abc import Iterable
from itertools import islice

END_LENGTH = 16_000  # characters; a child's own words usually come before or after what they pasted
_AROUND = 150
_PLACES_PER_LANDMARK = 4


def skim(text: str, landmarks: Iterable[str]) -> str:
    """Both ends of the text and, between them, the surroundings of each landmark's first few appearances."""
    if len(text) <= 2 * END_LENGTH:
        return text
    # `str.lower` lengthens some letters, which would shift every position after them.
    lowered = text.encode("ascii", "replace").lower()
    spans = [(0, END_LENGTH), (len(text) - END_LENGTH, len(text))]
    for landmark in landmarks:
        found = re.compile(re.escape(landmark.encode("ascii"))).finditer(lowered, END_LENGTH - _AROUND)
        spans += [(match.start() - _AROUND, match.end() + _AROUND) for match in islice(found, _PLACES_PER_LANDMARK)]
    parts, reached = [], 0
    for start, end in sorted(spans):
        if start > reached:
            # Without a stop, the words on either side of a gap could join into a phrase nobody wrote.
            parts.append(" .\n\n")
        parts.append(text[max(start, reached) : end])
        reached = max(reached, end)
    return "".join(parts)
