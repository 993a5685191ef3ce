"""How long work is run: in chunks on an executor, with a progress bar, a record on disk and a way out by Ctrl-C.
Nothing here knows the rules of Minesweeper.
"""
