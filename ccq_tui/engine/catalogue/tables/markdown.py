"""Markdown tables, and tables ruled with bars or box drawing."""

import re

lazy from markdown_it import MarkdownIt

from ccq_tui.engine.catalogue.layouts.grid import Grid, GridRow, Line, as_text
from ccq_tui.engine.catalogue.layouts.payoffs import is_payoff
from ccq_tui.engine.catalogue.tables.latex import latex_text

_BAR = r"(?:\\.|[^|│┃║\\])*+\\?"
_RULE = re.compile(r"[-=:+|\s─-╿]*+")
_DELIMITER_ROW = re.compile(r"\|?( *+:?-+:? *+\|)+( *+:?-+:? *+)?")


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
            rows.append(GridRow(place, list(map(_cell, cells if cells[0] else cells[1:]))))
        elif re.fullmatch(r"#+ .*|\*\*.*\*\*", text):
            rows.append(GridRow(place, [as_text(_inline(re.sub(r"^#+ |^\*\*|\*\*$", "", text)))]))
        else:
            rows.append(GridRow(place, [_cell(text)]))
    return Grid(rows, decimal_commas=True)


def _cell(source: str) -> str:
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
