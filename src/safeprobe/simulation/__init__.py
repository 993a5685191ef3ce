"""Questions answered by dealing games and playing them.
Every result here depends on a seed, or on a layout that the caller gives.
"""
