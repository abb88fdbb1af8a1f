"""The options of `load_table` as controls: every question of the reader can be answered here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets

from knn_edu._support.language import N_, _
from knn_edu.tables import Question, Table, load_table
from knn_edu.tables.convert import to_table
from knn_edu.tables.files import read_bytes
from knn_edu.tables.grid import Grid
from knn_edu.tables.options import Options, literal, meaning, naming
from knn_edu.tables.reader import holds_arrays, open_grid
from knn_edu.tables.table import shorten
from knn_edu.tables.workbook import is_workbook, open_book, table_sheets
from knn_edu.widgets.controls import family, menu, row

ROLES = {
    "": N_("(auto)"),
    "label": N_("label"),
    "numeric": N_("number"),
    "categorical": N_("category"),
    "text": N_("text"),
    "group": N_("group"),
    "ignore": N_("left out"),
}
LAYOUT = ("sheet", "header", "separator", "encoding")  # these change what the columns are
PREVIEW_ROWS = 5
MOST_SHOWN = 60  # of a wider table, the first and last columns


class TableForm:
    """Holds the options given so far, and calls `changed` when the user gives another."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.options: dict[str, Any] = {}
        self._changed, self._showing = changed, False
        self.menus = {
            "sheet": menu(_("sheet"), _auto(), None),
            "label": menu(_("label"), _auto(), None),
            "regression": menu(
                _("predict"), _auto({_("a class"): False, _("a quantity"): True}), None
            ),
            "header": menu(
                _("header line"),
                _auto({_("none"): False, **{str(n): n for n in range(1, 21)}}),
                None,
            ),
        }
        for name, control in self.menus.items():
            control.observe(lambda change, name=name: self.give(name, change.new), "value")
        self.reset = ipywidgets.Button(description=_("Undo my choices"), layout={"width": "auto"})
        self.reset.on_click(lambda button: self._start_again())
        self.answers, self.preview, self.call = row(), row(), ipywidgets.HTML()
        self.preview.add_class("knn-preview")
        self.roles: dict[str, Any] = {}
        self._cells: dict[str, list[str]] = {}

    def give(self, name: str, value: Any) -> None:
        """Add to an option that is a list, or set any other. None leaves it to the reader."""
        if self._showing:
            return
        if name in LAYOUT:
            kept = LAYOUT if name != "sheet" else ()
            self.options = {key: self.options[key] for key in kept if key in self.options}
        if name in ROLES and value is not None:
            self._forget_role(value[0] if isinstance(value, list) else value)
        if name:
            self.options[name] = (
                self.options.get(name, []) + value if isinstance(value, list) else value
            )
        self.options = {
            key: given for key, given in self.options.items() if given not in (None, [])
        }
        self._changed()

    def clear(self) -> None:
        """Nothing of the last file stays."""
        self.options = {}
        self._show("", [], None, None)
        self.ask(None)

    def read(self, path: Path) -> Table:
        """The table. Even if there is none, the controls show all that is known of the file."""
        sheets, grid, table = [], None, None
        try:
            with naming(path):
                raw, options = read_bytes(path), Options(**self.options)
                if not holds_arrays(raw):  # the steps of load_table, each of which has a control
                    sheets = list(table_sheets(open_book(raw))) if is_workbook(raw) else []
                    grid = open_grid(raw, options)
                    table = replace(to_table(grid, options, None), files=(path,))
            return (table := table or load_table(path, **self.options))
        finally:
            self._show(path.name, sheets, grid, table)

    def ask(self, question: Question | None) -> None:
        buttons: list[Any] = []
        for name, value in question.answers if question else ():
            text = meaning(name, value)
            button = ipywidgets.Button(
                description=shorten(text[0].upper() + text[1:], 80),
                button_style="" if buttons else "primary",
                layout={"width": "auto"},
            )
            button.on_click(lambda button, name=name, value=value: self.give(name, value))
            buttons.append(button)
        _replace_children(self.answers, buttons)

    def _start_again(self) -> None:
        self.options = {}
        self._changed()

    def _forget_role(self, column: str) -> None:
        for role in ROLES.keys() & self.options.keys():
            given = self.options[role]
            if isinstance(given, list):
                self.options[role] = [name for name in given if name != column]
            elif given == column:
                del self.options[role]

    def _show(self, file: str, sheets: list[str], grid: Grid | None, table: Table | None) -> None:
        names = grid.names if grid else []
        columns = list(zip(names, grid.cells if grid else [], strict=True))
        shown = columns if len(names) <= MOST_SHOWN else columns[:20] + columns[-5:]
        cells = {name: [_cell(value) for value in values[:PREVIEW_ROWS]] for name, values in shown}
        with self._unheard():
            for name, choices in [("sheet", sheets), ("label", names)]:
                options = tuple(_auto({choice: choice for choice in choices}).items())
                if self.menus[name].options != options:
                    self.menus[name].options = options
            for name, control in self.menus.items():
                # By position, because False and 0, and True and 1, are equal.
                given = self.options.get(name)
                places = (n for n, (_text, value) in enumerate(control.options) if value == given)
                control.index = next(places, 0)
                wanted = len(sheets) > 1 if name == "sheet" else bool(names or self.options)
                control.layout.display = None if wanted else "none"
            if cells != self._cells:  # otherwise the menu in use keeps the keyboard
                self._cells, self.roles = cells, {name: self._role_menu(name) for name in cells}
                _replace_children(
                    self.preview, [_column(name, self.roles[name], cells[name]) for name in cells]
                )
            for name, control in self.roles.items():
                control.value = self._role_of(name, table)
        self.reset.layout.display = None if self.options else "none"
        words = [
            literal(file),
            *(f"{name}={literal(value)}" for name, value in self.options.items()),
        ]
        self.call.value = (
            f"<code>table = load_table({escape(', '.join(words))})</code>" if file else ""
        )

    def _role_menu(self, name: str) -> Any:
        control = menu("", {_(text): role for role, text in ROLES.items()}, "")
        control.tooltip = name
        lists = ("numeric", "categorical", "text", "ignore")
        control.observe(
            lambda change: self.give(change.new, [name] if change.new in lists else name), "value"
        )
        return control

    def _role_of(self, name: str, table: Table | None) -> str:
        if table is None or table.schema is None:
            given = {role: self.options.get(role, []) for role in ROLES}
            return next(
                (role for role, v in given.items() if name in (v if isinstance(v, list) else [v])),
                "",
            )
        return table.schema.roles.get(name, "ignore")

    @contextmanager
    def _unheard(self) -> Iterator[None]:
        self._showing = True
        try:
            yield
        finally:
            self._showing = False


def _auto(choices: dict[str, Any] | None = None) -> dict[str, Any]:
    return {_("(auto)"): None, **(choices or {})}


def _cell(value: object) -> str:
    return shorten(value if isinstance(value, str) else f"{value:.10g}".replace("nan", ""), 24)


def _column(name: str, role: Any, cells: list[str]) -> Any:
    heading = ipywidgets.HTML(f"<b>{escape(shorten(name, 24))}</b>")
    return ipywidgets.VBox([heading, role, ipywidgets.HTML("<br>".join(map(escape, cells)))])


def _replace_children(box: Any, children: list[Any]) -> None:
    old, box.children = box.children, children
    for part in [part for child in old for part in family(child)]:
        part.close()
