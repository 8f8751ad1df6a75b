"""The pages that every format shares."""
