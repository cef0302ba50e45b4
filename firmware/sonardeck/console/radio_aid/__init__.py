"""The Radio Operator's aid, for a game on paper: keys enter the calls, and the chart lights up.

The package is unloaded at each change of page. A module that is loaded later would import second
copies of the others, so the pages import each other directly.
"""
