"""What any kernel needs: compiling, working memory, wide words, cell numbering and random streams.
Nothing here deduces or plays.
"""
