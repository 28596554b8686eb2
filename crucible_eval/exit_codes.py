"""What the command line's exit status means."""

FINE = 0
FAILED = 1
COULD_NOT_RUN = 2
NOT_ENOUGH_EVIDENCE = 3
