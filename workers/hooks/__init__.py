"""Users' Python, run in warm processes where it cannot harm the worker.

In the worker, `calls` borrows a `process` from the `pool`. That process is a `supervisor`, whose
child, the `runner`, imports the hooks and calls them. `protocol` is what the two sides say.
"""
