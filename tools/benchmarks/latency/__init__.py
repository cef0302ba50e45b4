"""How long a key takes to reach the lights and buzzers of a table of Picos."""
