"""Questions answered by counting every layout of a board.
Nothing here is sampled.
"""
