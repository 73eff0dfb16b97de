"""The records of any input sheet, as a grid and as forms, made from the sheet's declaration.

`record.py` serves every sheet. Games and Players have more to them, which `game.py` and `player.py` add.
"""
