"""Turns the bytes of a keeper's text file into text. Nothing else in dipxl decides what a text's encoding is."""

from dipxl.model.problems import Refusal

#: What spreadsheets and editors save in. Given every encoding, the library misreads half of all Windows files.
#: Given Mac Roman, it misreads one in six. Only once it has tried ASCII does it prefer sound UTF-8 to the rest.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def decoded(name: str, data: bytes) -> str:
    """Return the text of a file, without its byte order mark. `name` is the file's, for the refusal."""
    from charset_normalizer import from_bytes

    # With the usual threshold, a text full of symbols or names is thought too messy to be what it is.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0)
    # They come best first, but given a long run of Chinese the library ranks sound UTF-8 under Windows-1252.
    match = min(matches, key=lambda each: each.encoding != "utf_8", default=None)
    if match is None:
        raise Refusal(
            f"{name} is not text in an encoding that dipxl reads (UTF-8, UTF-16 or Windows-1252). "
            "Save it again as UTF-8, which Excel calls CSV UTF-8, or as .xlsx."
        )
    return str(match)
