"""A module for each format, in a folder for each kind. `reading` and `writing` choose one."""
