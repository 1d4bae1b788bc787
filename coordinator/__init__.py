"""Decides what runs next. It never touches users' rows."""
