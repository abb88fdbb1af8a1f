"""An error in a student's function, put into plain words."""

import re

from knn_edu._support.language import N_, _
from knn_edu.exercises.running import Outcome

# Patterns for the last line of the traceback. The first that matches is used.
MEANINGS = {
    "truth value of an array": N_(
        "`if`, `and`, `or`, `a < b < c` and Python's `min` and `max` need one truth value, but got "
        "an array of them. For arrays, use `&`, `|`, `.all()`, `.any()` or NumPy's functions."
    ),
    "converted to Python scalars": N_(
        "An array was given where one number is needed, as in `int`, `float` and `math`. For a "
        "whole array, use `.astype` or NumPy's functions."
    ),
    "could not be broadcast together": N_(
        "Two arrays are combined entry by entry, but their shapes do not match. Print both, since "
        "one may hold more than you meant. If each entry of one should meet each of the other, "
        "insert an axis: `a[:, None]`."
    ),
    "boolean array indexing assignment": N_(
        "A mask picks its entries as one flat list, and the new values do not fit that list. "
        "`np.where(mask, new, old)` keeps the rows and columns."
    ),
    r"Cannot interpret '\d+' as a data type": N_(
        "A number was read as a type. A shape needs its own brackets: `np.zeros((rows, columns))`."
    ),
    r"bitwise_xor|for \^": N_("In Python, `^` is not a power. Write `**`."),
    "return arrays must be of ArrayType": N_(
        "A NumPy function got an argument too many. `np.maximum`, for example, compares just two."
    ),
    "AttributeError": N_("The value before a dot has no such attribute or method."),
    "AxisError": N_("The array has no such axis. Print its `.shape`."),
    "IndexError": N_("An index does not fit its array or list. Print the index and the shape."),
    "KeyError": N_(
        "A dictionary was asked for a key that it does not hold. `d.get(key, 0)` gives 0 for one."
    ),
    "MemoryError": N_("An array is too large for the memory."),
    "NameError": N_("A name is not defined. Check its spelling, and run the cell that makes it."),
    "OverflowError": N_("A number is too large for its type."),
    "RecursionError": N_("A function calls itself without end."),
    "TypeError": N_("A call or an operation got the wrong kind or number of values."),
    "UnboundLocalError": N_("A variable is read before the function has given it a value."),
    "ValueError": N_("An operation cannot use the values that it got. Print them, with shapes."),
    "ZeroDivisionError": N_("Something is divided by zero."),
}


def meaning_of(outcome: Outcome) -> str:
    if outcome.holding_none:
        return _(
            "`{name}` is `None` there. Test for that first, or see where it came from: a call that "
            "works in place, such as `.sort()`, gives back `None`."
        ).format(name=outcome.holding_none)
    said = f"{outcome.error} {outcome.last_line}"
    return next((_(words) for sign, words in MEANINGS.items() if re.search(sign, said)), "")
