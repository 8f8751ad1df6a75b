"""What the games of chips share: stacks, counting them, poker hands, pots, and settling up."""
