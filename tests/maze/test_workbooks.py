import io

import openpyxl
import pytest
from openpyxl.styles import Border, Color, PatternFill, Side

from tests.maze.test_read import BOXED, NATIVE
from tests.mazes import maze_of
from webapp.maze.read import Ambiguity, Hints, read_file

BLACK, GREY, WHITE, GREEN, RED, YELLOW = (
    PatternFill("solid", fgColor=colour)
    for colour in ("000000", "EEEEEE", "FFFFFF", "00B050", "FF0000", "FFFF00")
)
THEMED = PatternFill("solid", fgColor=Color(theme=1))
RULED = Border(left=Side("thin"))


def workbook(cells, text=NATIVE, corner=(2, 2), **more):
    """`cells` gives a value, a fill or a border for each symbol, and `more` for named cells."""
    book, data = openpyxl.Workbook(), io.BytesIO()
    placed = [(book.active[name], content) for name, content in more.items()]
    for row, line in enumerate(text.split(), corner[0]):
        for col, symbol in enumerate(line, corner[1]):
            placed.append((book.active.cell(row, col), cells.get(symbol, symbol)))
    for cell, content in placed:
        setattr(cell, {PatternFill: "fill", Border: "border"}.get(type(content), "value"), content)
    book.save(data)
    return data.getvalue()


WORKBOOKS = {
    "numbers": lambda: workbook({"#": 1, ".": 0, "S": 0, "E": 0}, corner=(1, 1)),
    "a title": lambda: workbook({}, corner=(3, 2), A1="My maze"),
    "letters and blanks": lambda: workbook({"#": "W", ".": None}),
    "words for the ends": lambda: workbook({".": None, "S": "Start", "E": "Exit"}),
    "filled": lambda: workbook({"#": BLACK, ".": None}),
    "filled from the theme": lambda: workbook({"#": THEMED, ".": WHITE}),
    "all filled": lambda: workbook({"#": BLACK, ".": GREY, "S": GREEN, "E": RED}),
    "typed, with the path filled": lambda: workbook({".": YELLOW}),
    "a legend beside it": lambda: workbook({"#": 1, ".": 0}, H3="1 = wall", H4="0 = open"),
    "a legend in two columns": lambda: workbook(
        {"#": BLACK, ".": None}, H2=BLACK, I2="wall", H3="S", I3="start", H8="E", I8="exit"
    ),
    "a swatch beside it": lambda: workbook({"#": BLACK, ".": None}, I3=BLACK, J3="wall"),
    "a legend on the left": lambda: workbook(
        {}, corner=(1, 4), A1="#", B1="wall", A2=".", B2="open"
    ),
    "a legend below": lambda: workbook({".": None}, B8="#", C8="wall", B9="S", C9="Start"),
}


@pytest.mark.parametrize("name", WORKBOOKS)
def test_every_workbook_gives_the_same_maze(name):
    assert read_file(WORKBOOKS[name]()).maze == BOXED


def test_a_blank_edge_that_could_be_floor_is_a_question():
    data = workbook({".": RULED}, "S.#.\n#.E.\n....", corner=(1, 1))
    with pytest.raises(Ambiguity) as asked:
        read_file(data)
    assert [read_file(data, Hints(reading=int(n))).maze for n in asked.value.choices] == [
        maze_of("S.#\n#.E"),
        maze_of("S.#.\n#.E.\n...."),
    ]
