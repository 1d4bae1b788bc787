"""JSON Lines and JSON arrays.

`blocks` cuts the text into runs of whole objects. To find where each value starts and stops,
`uniform` tries a block first, and `members` takes any that it declines. `columns` copies those
spans into Arrow. Only to word an error, or to find a row's line, does `objects` parse row by row.
"""
