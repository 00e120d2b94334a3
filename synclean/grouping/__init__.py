"""The group job: concordance lines become labelled groups, one for each sense."""
