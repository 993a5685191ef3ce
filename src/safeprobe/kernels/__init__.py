"""The compiled code, in five rooms: `base`, `solver`, `guess`, `play` and `count`.
Nothing here imports from the package above it.
"""
