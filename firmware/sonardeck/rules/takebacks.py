"""Resolves a record's `takeback COUNT` lines, each of which cancels the COUNT orders before it.

A hub can only append to a record, so the cancelled orders stay in the file.
"""


def cancel_orders(cancelled: int, index: int, count: int) -> int:
    """Add the takeback at `index` and the orders that it cancels to the bit set `cancelled`.

    Orders that are already cancelled do not count. Raises ValueError if fewer than `count` remain.
    """
    cancelled |= 1 << index
    while count:
        index -= 1
        if index < 0:
            raise ValueError("'takeback' cancels more orders than stand before it")
        if not cancelled >> index & 1:
            cancelled |= 1 << index
            count -= 1
    return cancelled
