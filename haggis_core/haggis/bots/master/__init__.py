"""The strongest bot: three small networks, and a search over the deals that they find likely.

`position`, `moves`, `tells` and `features` keep to the part of Python that numba compiles, since
scripts/train_master runs these same functions in self-play.
"""
