"""Bounds on input, far above real use, so that a runaway file is refused quickly."""

MIB = 1024 * 1024

MAX_FILE_BYTES = 256 * MIB
MAX_UNPACKED_BYTES = 512 * MIB
MAX_LINE_CHARACTERS = 16 * MIB
MAX_NESTING = 100
MAX_NAME_CHARACTERS = 2000
