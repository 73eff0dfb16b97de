"""How well each system forecasts a real archive: python -m benchmarks.forecasts FILE

Skill's starting strengths for the powers were learned from the judges' archive, so it is scored without them too.
"""

import sys
from pathlib import Path
from unittest import mock

from dipxl.jobs import pipeline
from dipxl.jobs.files.opening import open_source
from dipxl.jobs.study.forecasts import Replay
from dipxl.rating.systems import power_strengths
from dipxl.rating.systems.registry import SYSTEMS
from dipxl.rating.systems.skill import Skill, SkillWithoutPowers
from dipxl.reading import loading


def show(label, trial, system):
    found = trial.forecast(system)
    gain = "" if found.log_gain is None else f"{found.log_gain:8.3f}"
    print(f"{label:<32}{found.scores.mean():6.1f}{gain}")


if __name__ == "__main__":
    standings = pipeline.rate(loading.load(open_source(Path(sys.argv[1]))))
    trial = Replay(standings.games, standings.ledger)
    for kind in (*SYSTEMS, SkillWithoutPowers):
        show(kind.name, trial, kind(standings.ledger))
    with mock.patch.dict(power_strengths.STARTING, dict.fromkeys(power_strengths.STARTING, (0,) * 7)):
        skill = Skill(standings.ledger)
        show("Skill, no starting strengths", trial, skill)
        for press, game in {game.press: game for game in standings.games}.items():
            means = [power_strengths.advantage(parts)[0] for parts in skill.powers.of(game)]
            print(f"Learned for {press}:", [round(mean - sum(means) / len(means), 2) for mean in means])
