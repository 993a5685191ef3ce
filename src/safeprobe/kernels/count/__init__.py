"""Exact counts: the walks over positions, with their list of ways and memo, and the census of every layout.
Nothing here is sampled.
"""
