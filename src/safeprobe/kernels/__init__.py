"""The compiled code, in seven rooms: `base`, `ways`, `solver`, `guess`, `play`, `count` and `perfect`.
A room imports only from those before it, and nothing here imports from the package above.
"""
