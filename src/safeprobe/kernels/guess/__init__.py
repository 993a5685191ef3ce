"""The strategies, which choose a guess from the position alone.
No layout ever enters here, or any room that this one imports.
"""
