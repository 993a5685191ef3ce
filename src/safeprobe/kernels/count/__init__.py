"""Exact counts: the walks over positions, and the census of every layout.
Nothing here is sampled.
"""
