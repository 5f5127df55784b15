"""Times as people say them: `phrases` finds them, `reading` gathers them, and `when` says which moment is meant."""
