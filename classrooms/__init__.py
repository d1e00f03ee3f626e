"""Classes, memberships, join codes, rosters and assignments."""
