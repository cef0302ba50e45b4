"""The tracker and the bots. Their only inputs are a team's view and the events that it hears."""
