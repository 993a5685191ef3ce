"""Exact counts: the walk over positions, with its list of ways and its memo, and the census of every layout.
Nothing here is sampled.
"""
