"""The part of the file for a freezeout. Seats and stacks are not in it: the tables' matches give them."""
