"""Tables for the upload widget, in Python and in the browser."""

ODD = ["<b>x</b>", "$5_^$9", "=1+1"]
ODD_TABLE = "大小,<i>种类</i>\n" + "".join(
    f"{place * 10 + n / 10},{label}\n" for place, label in enumerate(ODD) for n in range(8)
)
TWO_LABELS = "soil,size,tree\n" + "".join(
    f"{'ab'[n % 2]},{n}.5,{'xy'[n // 6]}\n" for n in range(12)
)
