"""The systems on Compare and in the study, in column order. A new system needs only a line here."""

from dipxl.rating.systems.antares import Antares
from dipxl.rating.systems.calhamer import AveragedCalhamer, Calhamer, ZeroSumCalhamer
from dipxl.rating.systems.ghost import Ghost
from dipxl.rating.systems.jdpr import Jdpr
from dipxl.rating.systems.ladders import Interchange, LeapFrog
from dipxl.rating.systems.odd import Odd
from dipxl.rating.systems.skill import Skill
from dipxl.rating.systems.system import RatingSystem, System

SYSTEMS: tuple[type[System], ...] = (
    Odd,
    LeapFrog,
    Interchange,
    Calhamer,
    ZeroSumCalhamer,
    AveragedCalhamer,
    Antares,
    Ghost,
    Jdpr,
    Skill,
)
#: Those that can drive a list, by their choice of the setting System.
RATING_SYSTEMS: dict[str, type[RatingSystem]] = {system.name: system for system in (Odd, Skill, Ghost, Jdpr)}
