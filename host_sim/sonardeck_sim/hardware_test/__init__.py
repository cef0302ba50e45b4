"""`sonardeck doctor --test`: tests the parts of a board from the computer, and names faults."""
