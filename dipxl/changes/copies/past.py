"""Whether two copies have a common past, and what a merge does where they have none."""

from typing import Literal

from dipxl.changes.copies.diff import Comparison
from dipxl.changes.copies.difference import Difference, Verdict
from dipxl.changes.copies.naming import has_spare_name

#: Whether two copies have a common past, had one that is lost, or are not known ever to have had one.
Past = Literal["common", "lost", "none"]


def past_of(before: Comparison, is_shared: bool) -> Past:
    """Two workbooks that have been updated, and may have a game in common, are taken to have lost a common past."""
    if is_shared:
        return "common"
    copies = before.old, before.new
    have_a_game_in_common = any(before.doubtful.get(mine.row) != "different" for mine, _ in before.pairs["Games"])
    is_lost = any(copy.stored is None for copy in copies) or (have_a_game_in_common and all(c.marks for c in copies))
    return "lost" if is_lost else "none"


def without_a_past(each: Difference) -> Verdict:
    """The verdict where it is not known who changed what.

    What fills a gap is taken. An applicant is not: I may have seated him already.
    """
    if each.kind in ("removed", "cleared", "respelled") or has_spare_name(each):
        return "keep"
    has_no_place = each.kind == "added" if each.sheet == "Applicants" else each.sheet == "Settings" and not each.spot
    return "take" if each.kind in ("added", "filled") and not has_no_place else "conflict"
