"""Text, JSON, dates and names, in the spellings that people and models use."""
