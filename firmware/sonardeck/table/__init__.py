"""The data that the hub and the consoles share: seats, options and a team's snapshot."""

SOCKETS = 4  # for each team
