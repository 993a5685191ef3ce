"""Whole games: dealing layouts, playing them and counting them.
This is the only room of kernels that holds a layout.
"""
