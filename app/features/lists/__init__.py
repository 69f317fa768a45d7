"""An analyst's list of people, as it is read."""
