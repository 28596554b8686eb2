sources:
  - name: events
    schema: events
    tables:
      - name: releases
        description: Numbers were published under a name.
      - name: release_values
        description: One number of the release that is in the same commit.
