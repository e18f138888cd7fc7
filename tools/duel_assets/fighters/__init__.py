"""The fighters: a rig, two bodies and their poses."""
