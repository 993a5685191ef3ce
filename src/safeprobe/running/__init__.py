"""How long work is run: in chunks on an executor, with a progress bar and a record on disk.
Nothing here knows the rules of Minesweeper.
"""
