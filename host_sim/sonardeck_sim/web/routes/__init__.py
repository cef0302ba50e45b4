"""The web table's HTTP routes.

Every handler is a coroutine, because Starlette would run a plain function in a thread while the
table is being stepped.
"""
