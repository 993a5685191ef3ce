"""Whole games: dealing layouts and playing them.
A layout is read here to decide what a blind player could prove, and is never shown to a strategy.
"""
