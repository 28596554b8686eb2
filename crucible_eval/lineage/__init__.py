"""From a number to the input lines behind it."""
