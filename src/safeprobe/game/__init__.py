"""What everything else talks about: boards, layouts, positions and the conditions of a game.
Also how they are checked, drawn, put into words and written to files. Nothing here plays a game.
"""
