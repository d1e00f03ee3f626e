"""The one reader of answers, which the marker, the guard and the solver share."""
