"""Lines of cells: CSV with any separator, Markdown or ruled tables, or cells typed with spaces."""

import csv
import re
from itertools import groupby

lazy from markdown_it import MarkdownIt

from ccq_tui.engine.catalogue.layouts.grid import Grid, GridRow, Line, as_text
from ccq_tui.engine.catalogue.layouts.notes import owners
from ccq_tui.engine.catalogue.layouts.payoffs import is_number, is_pair, is_payoff
from ccq_tui.engine.catalogue.tables.latex import latex_text
from ccq_tui.engine.catalogue.tables.spaced import parse_spaced, words_of
from ccq_tui.engine.core.errors import InputError

_SAMPLE = 60  # lines, which show the separator as well as more would
_BAR = r"(?:\\.|[^|│┃║\\])*+\\?"
_RULE = re.compile(r"[-=:+|\s─-╿]*+")
_DELIMITER_ROW = re.compile(r"\|?( *+:?-+:? *+\|)+( *+:?-+:? *+)?")


def parse_delimited(lines: list[Line], zero_sum: bool) -> Grid:
    """The separator is the one that lines up the most payoffs."""
    typed = len([text for _, text in lines if text.strip()]) == 1
    if rows := _a_cell_a_line(lines):
        return Grid(rows)
    lines = _typed_rows(lines)
    sample = lines if len(lines) <= _SAMPLE else [x for x in lines if x[1].strip()][:_SAMPLE]
    separator = _separator([text for _, text in sample], commas_make_pairs=typed and not zero_sum)
    if separator == " ":
        return Grid(parse_spaced(lines))
    rows = _notes_made_whole(_rows(lines, separator), separator)
    return Grid(_without_padding(rows) if separator == "\t" else rows, decimal_commas=True)


def _a_cell_a_line(lines: list[Line]) -> list[GridRow]:
    """Read a table copied from a web page, which has each cell on a line of its own."""
    filled = [(place, text.strip()) for place, text in lines if text.strip()]
    grouped = groupby(filled, lambda line: is_pair(line[1]) and len(words_of(line[1])) == 1)
    runs = [list(run) for _, run in grouped]
    if len(runs) < 4 or len(runs) % 2 or is_pair(runs[0][0][1]):
        return []
    (top, *labels), pairs = runs[::2], runs[1::2]
    width, labels = len(pairs[0]), [top[-1:], *labels]
    captioned = owners([x[0][1] for x in labels]) in ((0, 1), (1, 0))
    if captioned or len(top) <= width or any(len(x) > 1 for x in labels):
        return []
    header = GridRow(top[-1 - width][0], ["", *(text for _, text in top[-1 - width : -1])])
    body = (GridRow(x[0][0], [text for _, text in (*x, *run)]) for x, run in zip(labels, pairs))
    return [*(GridRow(place, [text]) for place, text in top[: -1 - width]), header, *body]


def _separator(texts: list[str], commas_make_pairs: bool) -> str:
    scores = {x: [_score(_cells(text, x)) if x in text else 0 for text in texts] for x in "\t|;,"}
    totals = {separator: sum(scored) for separator, scored in scores.items()}
    for separator in ";,":  # an empty corner or row
        totals[separator] += 8 * any(text.startswith(separator) for text in texts)
    best = max(totals, key=totals.__getitem__)
    # Spaces count only on the lines that a tab, bar or semicolon makes nothing of.
    rest = [text for n, text in enumerate(texts) if not any(scores[x][n] for x in "\t|;")]
    words = {text: [word[0].strip('"') for word in words_of(text)] for text in rest}
    spaced = [("," in text, _score(words[text], decimal_commas=False)) for text in rest]
    with_commas, without = (
        sum(score for comma, score in spaced if comma == has and score > 1) for has in (True, False)
    )
    if best == "," and with_commas == totals[best]:
        # `1,-1` on each of several lines is CSV, but `1,-1, 2,3` is two pairs.
        bare = (sum(is_pair(x) and x[0] != "(" for x in line) for line in words.values())
        return " " if commas_make_pairs or max(bare, default=0) > 1 or not with_commas else ","
    thousands = best == "," and any(re.search(r"\d,\d{3} +\d+,\d{3}\b", text) for text in rest)
    outscored = max(with_commas, without) > totals[best] or not totals[best]
    return " " if thousands or outscored else best


def _typed_rows(lines: list[Line]) -> list[Line]:
    """In a table typed on one line, semicolons end the rows."""
    joined = [number for number, (_, text) in enumerate(lines) if ";" in text]
    numeric = [n for n, (_, text) in enumerate(lines) if re.search(r"\d\s*+[,\s]\s*+\W?\d", text)]
    if len(joined) != 1 or numeric not in ([], joined):
        return lines
    (number,) = joined
    rows = re.findall(r"(?:\([^()]{0,900}\)|[^;])+", lines[number][1])
    if len(rows) < 2 or re.search('[\t"]' if len(lines) > 1 else '"', lines[number][1]):
        return lines
    places = (f"Row {count}" for count in range(1, len(rows) + 1))
    return [*lines[:number], *zip(places, map(str.strip, rows)), *lines[number + 1 :]]


def _score(cells: list[str], decimal_commas: bool = True) -> int:
    """The square of the most numbers that stand side by side, as payoffs of one kind."""
    cells = [cell for cell in cells if cell]
    if decimal_commas and len(cells) < 2:
        return 0
    pairs = [2 * is_pair(cell) for cell in cells]
    singles = [int(is_number(cell) and (decimal_commas or "," not in cell)) for cell in cells]
    runs = [sum(run) for kind in (pairs, singles) for _, run in groupby(kind)]
    return max(runs, default=0) ** 2


def _cells(text: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        return _rejoined(cells, separator)
    except csv.Error:
        return []


def _rows(lines: list[Line], separator: str) -> list[GridRow]:
    texts = (f"{text}\n" for _, text in lines)
    reader, rows, start = csv.reader(texts, delimiter=separator, skipinitialspace=True), [], 0
    try:
        for cells in reader:
            place, start = lines[start][0], reader.line_num
            if any(separator in cell.partition("\n")[2] or cell[-1:] == "\n" for cell in cells):
                raise InputError(f"{place} opens a quotation mark that it does not close.")
            rows.append(GridRow(place, _rejoined(cells, separator)))
    except csv.Error as error:
        raise InputError(f"{lines[start][0]} cannot be read: {error}.") from None
    return rows


def _notes_made_whole(rows: list[GridRow], separator: str) -> list[GridRow]:
    """A line that starts with `# ` is one note, unless it is shaped just like the others."""
    widths = {len(row.cells) for row in rows if not row.text.startswith("# ")}

    def is_note(row: GridRow) -> bool:
        numeric = (is_number(x) or is_pair(x) for x in row.cells[1:] if re.search(r"\d", x))
        return row.text.startswith("# ") and not (len(row.cells) in widths and all(numeric))

    return [GridRow(x.place, [separator.join(x.filled)]) if is_note(x) else x for x in rows]


def _rejoined(cells: list[str], separator: str) -> list[str]:
    """Put back together an unquoted bracket that the separator cut in two."""
    joined: list[str] = []
    for cell in map(str.strip, cells):
        closes = joined and (")" in cell or "]" in cell)
        opened = closes and re.search(r"[(\[][^()\[\]]*$", joined[-1][-1000:])
        if opened and re.fullmatch(r"[^()\[\]]*[)\]]\**", cell) and re.search(r"\d", opened[0]):
            joined[-1] += f"{separator} {cell}"
        else:
            joined.append(cell)
    return joined


def _without_padding(rows: list[GridRow]) -> list[GridRow]:
    """Drop the extra tabs that a typist adds to line the columns up."""
    body = [row for row in rows if _score(row.cells)]
    if len({len(row.cells) for row in body}) < 2 or len({len(row.filled) for row in body}) > 1:
        return rows
    return [GridRow(row.place, row.cells[:1] + row.after(1).filled) for row in rows]


def is_markdown(lines: list[Line]) -> bool:
    texts = [text.strip() for _, text in lines]
    framed = [text for text in texts if re.match(r"[|│┃║].*[|│┃║]$", text)]
    return bool(framed) or any(map(_DELIMITER_ROW.fullmatch, texts))


def parse_markdown(lines: list[Line]) -> Grid:
    """Rows are cut here, as Markdown's own rules would drop the extra cells of a long one."""
    rows = []
    for place, line in lines:
        text = line.strip()
        if text and _RULE.fullmatch(text) and re.search(r"[-=─━═]", text):
            continue
        cells = [cell.strip() for cell in re.findall(rf"(?:^|[|│┃║])({_BAR})", f" {text}")]
        if len(cells) > 1:
            rows.append(GridRow(place, list(map(_markdown_cell, cells if cells[0] else cells[1:]))))
        elif re.fullmatch(r"#+ .*|\*\*.*\*\*", text):
            rows.append(GridRow(place, [as_text(_inline(re.sub(r"^#+ |^\*\*|\*\*$", "", text)))]))
        else:
            rows.append(GridRow(place, [_markdown_cell(text)]))
    return Grid(rows, decimal_commas=True)


def _markdown_cell(source: str) -> str:
    if is_payoff(source):
        return source
    if re.fullmatch(r"\$[^$]*[^$\\]\$(, ?\$[^$]+\$)?", source):
        return latex_text(source)
    text = _inline(re.sub(r"(?<=[\w)])\*(?=[\w(])", r"\\*", source))  # a product, and no emphasis
    # Markup between two digits, as in 2`3`4, must not make one number of them.
    if is_payoff(text) and re.findall(r"\d+", text) != re.findall(r"\d+", source):
        return source
    return as_text(text) if text.startswith("'") else text


def _inline(source: str) -> str:
    if not re.search(r"[*_`<&\\\[]", source):
        return source
    (line,) = MarkdownIt().parseInline(re.sub(r"<br ?/?>", " ", source))
    return "".join(t.content for t in line.children or () if t.type != "html_inline").strip()
