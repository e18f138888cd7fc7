"""Generates every picture and sound of the duel cart."""
