"""From the bytes of a text file to rows of cells."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO, StringIO, TextIOWrapper
from itertools import chain, islice

import numpy as np
lazy from charset_normalizer import from_bytes

from knn_edu._support.language import N_, _
from knn_edu.tables.cells import is_number
from knn_edu.tables.files import MOST_COLUMNS, Row, check_limit
from knn_edu.tables.options import Options, Question

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
OTHER_ENCODINGS = ["gbk", "big5", "shift-jis", "cp1251", "latin-1", "utf-16-le"]
SEPARATORS = "\t;|,， "  # of two that fit equally well, the earlier wins
BLANKS = re.compile(r"[ \t\u3000]{2,}|[\t\u3000]")  # not no-break spaces, which group digits
MARKUP = re.compile(
    r'\s*(\[\s*[\[{]|\{\s*"|\[\s*["\d-][^\]\n]*,|<[!?]|<\w+ [\w:-]+=|<(\w+)>.*</)', re.S
)
MOST_LINES = 2 * 10**6
LONGEST_LINE = 50 * MOST_COLUMNS


class TextFile:
    """The csv module does the splitting. Unlike pandas it tells each row's line and length."""

    def __init__(self, raw: bytes, options: Options, separators: str = SEPARATORS) -> None:
        # Quicker than bytes.count. After pieces this large, malloc also reuses `blocks`' memory.
        pieces = np.array_split(np.frombuffer(raw, np.uint8), len(raw) // (2 * 10**7) + 1)
        ends = sum(np.count_nonzero(piece == ord("\n")) for piece in pieces)
        self.raw, self.line_count = raw, int(ends) or raw.count(b"\r")
        check_limit(self.line_count, MOST_LINES, N_("lines"))
        self.encoding = options.encoding or _guess_encoding(raw)
        self.start = "".join(islice(self.lines(), 50))
        if MARKUP.match(self.start):
            raise ValueError(_("It is JSON, HTML or XML, not a table. Save its data as CSV."))
        self.stated = re.match(r'"?sep=(.)"?\n', self.start)  # as Excel understands it
        self.separator = options.separator or (
            self.stated[1] if self.stated else max(separators, key=self._fit)
        )

    def rows(self) -> Iterator[Row]:
        return islice(self._split(self.separator), bool(self.stated), None)

    def is_prose(self) -> bool:
        """Long lines of words, which no separator cuts into equally many cells."""
        text, lines = self.start, [line for line in self.start.splitlines() if line.strip()]
        wordy = len(text.split()) > 4 * len(lines) or "。" in text
        if not wordy or 4 * sum(map(str.isdigit, text)) > sum(map(str.isalpha, text)):
            return False
        try:
            rows = [cells for _line, cells in islice(self.rows(), 50) if any(cells)]
        except ValueError:  # prose uses quotation marks as it likes
            rows = [line.split(self.separator) for line in lines]
        width, even = Counter(map(len, rows)).most_common(1)[0]
        enough = 6 if lines[0].rstrip().endswith((".", "。")) else 3  # a header has no full stop
        return width == 1 or even < max(enough, 0.7 * len(rows))

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(map(StringIO, self.blocks(4096)))

    def blocks(self, size: int, first: int = 1) -> Iterator[str]:
        """Whole lines, from line `first` on, of about this many characters together."""
        try:
            with TextIOWrapper(BytesIO(self.raw), self.encoding) as file:
                list(islice(file, first - 1))
                while block := file.read(size) + file.readline(LONGEST_LINE + 1):
                    if "\0" in block:
                        raise _not_text()
                    check_limit(len(block) - size, LONGEST_LINE, N_("characters on one line"))
                    block = block.replace("\ufeff", "").rstrip("\x1a")  # marks of start and end
                    block = unicodedata.normalize("NFC", block)  # é can be stored in two ways
                    yield block if block.endswith("\n") else block + "\n"
        except UnicodeError, LookupError:
            message = _("It cannot be read as {encoding} text.").format(encoding=self.encoding)
            raise Question(message, *(("encoding", name) for name in OTHER_ENCODINGS)) from None

    def _split(self, separator: str) -> Iterator[Row]:
        after_quote = re.compile(rf'" +(?={re.escape(separator)}|$)')
        if separator == " ":
            lines = (BLANKS.sub(" ", line).strip() for line in self.lines())
        else:
            lines = (after_quote.sub('"', line) for line in self.lines())
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        line = 1
        try:
            for cells in reader:
                yield line, list(map(str.strip, cells))
                line = reader.line_num + 1
        except csv.Error:
            message = _(
                "Line {line} cannot be split into cells. Look there for a quotation mark without "
                "its partner, or see whether the file is truncated."
            )
            raise ValueError(message.format(line=line)) from None

    def _fit(self, separator: str) -> float:
        """A good separator cuts the first lines into equally many cells, and frees the numbers."""
        rows: list[list[str]] = []
        with suppress(ValueError):  # `rows` reports the fault, if this separator is chosen
            rows.extend(cells for _line, cells in islice(self._split(separator), 50) if any(cells))
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        if not widths or max(widths.values()) < len(rows) / 3:
            return 0.0
        if separator == " " and len(rows[0]) == 1 and set(rows[0][0]) & set(SEPARATORS):
            return 0.0  # under a header such as review,label the spaces only part words
        sample = [cell for cells in rows for cell in cells[:50] if cell]
        numbers = sum(map(is_number, sample)) / (len(sample) or 1)
        regular_tabs = separator == "\t" and len(widths) == 1  # these seldom come by chance
        return max(widths.values()) / len(rows) + numbers + regular_tabs / 4


def _guess_encoding(raw: bytes) -> str:
    # Ranking by "messiness" would put GBK above UTF-8 that is rich in accents or symbols.
    matches = from_bytes(
        raw[: 2**16] if raw.isascii() else raw, cp_isolation=ENCODINGS, threshold=np.inf
    )
    match = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    if match is None:
        raise _not_text()
    return match.encoding.replace("_", "-")


def _not_text() -> Question:
    message = _("It is not a table, or not in a usual encoding. Save it as CSV UTF-8 or .xlsx.")
    return Question(message, ("encoding", "utf-16-le"), ("encoding", "latin-1"))
