"""The formula, the rules and the replay. Pure: no SQL, files or printing."""
