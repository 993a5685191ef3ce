"""The lists of ways to place the frontier's mines, and the memo of positions.
Playing, counting and perfect play all stand on these.
"""
