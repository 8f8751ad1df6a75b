"""The screens on which a hand of stud is entered."""
