"""A freezeout's levels, seats and places, as pure functions. Players are ids, and chance is passed in."""
