"""The `expert` level's Captain. A board loads it only for a game in which one plays."""
