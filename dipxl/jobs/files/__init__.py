"""Files on this computer: reading them, saving them, and guarding what an output would replace."""

from collections.abc import Callable

#: A function that is given a sentence on what a file holds, and says whether the file may be replaced.
Consent = Callable[[str], bool]
