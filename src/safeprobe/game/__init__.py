"""What everything else talks about: boards, layouts, positions and the conditions of a game.
Also how they are checked, drawn and put into words. Nothing here plays a game.
"""
