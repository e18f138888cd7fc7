"""Generates the art and the map of the horde cart."""
