"""The compiled code, in four rooms: `base`, `solver`, `guess` and `play`.
Nothing here imports from the package above it.
"""
