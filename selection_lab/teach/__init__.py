"""A lecturer's tools: scenes, lectures as links and files, handouts, and the ready lectures."""
