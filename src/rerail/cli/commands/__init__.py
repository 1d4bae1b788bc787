"""One function a command. Its signature gives the options, and its docstring the help."""
