"""The referee, as pure functions: the three questions, their answers, second opinions and the rulebook."""
